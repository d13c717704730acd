/** What Check for Training ends with: the trainer's settings that the set needs, as lines of its TOML file. */

import { settingLine } from '../../../protocol/wording';
import { useAnswer } from '../../kit/hooks';
import type { ViewProps } from '../views';

export function TrainingSettings({ folder, directory, revision }: ViewProps) {
  const { value } = useAnswer(() => folder.trainingAdvice(directory || undefined), [directory], [revision]);
  if (!value || value.settings.length + value.notes.length === 0) return null;
  return (
    <section class="training-settings" aria-label="Settings for kohya">
      {value.settings.length > 0 && <h2>Settings for kohya</h2>}
      {value.settings.map((setting) => (
        <p key={setting.name}>
          <code>{settingLine(setting)}</code> <span class="quiet"># {setting.reason}</span>
        </p>
      ))}
      {value.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </section>
  );
}
