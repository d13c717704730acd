import { render } from 'preact';
import type { Place, WorkbenchHost, WorkbenchPage, WorkbenchState } from '../protocol/workbench-page';
import { stepped } from './kit/history';
import { connectHost } from './kit/host';
import { setMedia } from './kit/media';
import './workbench/workbench.css';
import { Shell } from './workbench/shell';

let state: WorkbenchState | undefined;
let request: Place | undefined;

const host = connectHost<WorkbenchHost, WorkbenchPage>({
  stepped,
  show(next) {
    state = next;
    setMedia(next.status?.media);
    draw();
  },
  go(place) {
    request = place;
    draw();
  },
});

function draw(): void {
  if (state) render(<Shell host={host} state={state} request={request} />, document.body);
}

void host.ready();
