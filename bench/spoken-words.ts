import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scoreFolds } from './sound-folds';

const WORDS = 'zero one two three four five six seven eight nine'.split(' ');
/** Flite's are modelled on four people; eSpeak NG's are made by rule. */
const FLITE_VOICES = ['kal16', 'awb', 'rms', 'slt'];
const ESPEAK_VOICES = ['en-us+m3', 'en-gb+f2'];
const TAKES = 4;
const DIRECTORY = join(tmpdir(), 'captionwalk-bench-words');

/** Digits at 8 kHz in synthetic voices, which vary less than people do. Needs flite, espeak-ng and ffmpeg. */
export async function spokenWords(): Promise<void> {
  mkdirSync(DIRECTORY, { recursive: true });
  const sounds = [...FLITE_VOICES, ...ESPEAK_VOICES].flatMap((voice) =>
    WORDS.flatMap((word) =>
      Array.from({ length: TAKES }, (_, take) => {
        const lots = hash('sha256', `${voice} ${word} ${take}`, 'buffer');
        const file = `${lots.toString('hex', 24)}.wav`;
        const path = join(DIRECTORY, file);
        if (!existsSync(path)) speak(voice, word, lots, path);
        return { file, path, keywords: [word], voice, take };
      }),
    ),
  );
  const byTake = sounds.map((sound) => ({ ...sound, fold: `Take ${sound.take + 1}` }));
  await scoreFolds('spoken-words', 'Synthetic digits, each take held out', byTake);
  const byVoice = sounds.map((sound) => ({ ...sound, fold: sound.voice }));
  await scoreFolds('spoken-words', 'Synthetic digits, each voice held out', byVoice);
}

/** Tempo, pitch, tone, gain, noise and the pause before the word are drawn from `lots`. */
function speak(voice: string, word: string, lots: Buffer, path: string): void {
  const draw = (lot: number, from: number, to: number) => from + (lots[lot] / 255) * (to - from);
  const clean = join(DIRECTORY, 'clean.wav');
  const stretch = draw(0, 0.75, 1.35);
  if (FLITE_VOICES.includes(voice)) {
    execFileSync('flite', [
      '-voice',
      voice,
      '--setf',
      `duration_stretch=${stretch}`,
      '-t',
      word,
      '-o',
      clean,
    ]);
  } else {
    execFileSync('espeak-ng', ['-v', voice, '-s', `${Math.round(160 / stretch)}`, '-w', clean, word]);
  }
  const filters = [
    `aresample=8000,asetrate=${Math.round(draw(1, 7600, 8400))},aresample=8000`,
    `treble=g=${draw(2, -8, 8)}:f=1500`,
    `adelay=${Math.round(draw(3, 0, 300))}[word]`,
  ];
  const noise = `anoisesrc=r=8000:c=pink:a=${10 ** draw(4, -3, -1.5)}:seed=${lots.readUInt16LE(5)}[noise]`;
  const mix = `[word][noise]amix=duration=first,volume=${draw(7, -20, 0)}dB`;
  const graph = [filters.join(','), noise, mix].join(';');
  execFileSync('ffmpeg', ['-v', 'error', '-nostdin', '-i', clean, '-filter_complex', graph, path]);
}
