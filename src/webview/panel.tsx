import { render } from 'preact';
import type { PanelHost, PanelPage, PanelState } from '../protocol/panel';
import { stepped } from './kit/history';
import { connectHost } from './kit/host';
import { setMedia } from './kit/media';
import { App } from './panel/app';
import './panel/panel.css';
import type { BrowseRequest } from './panel/similar-terms';

let state: PanelState | undefined;
let request: BrowseRequest | undefined;

const host = connectHost<PanelHost, PanelPage>({
  stepped,
  show(next) {
    state = next;
    setMedia(next.collection?.status?.media);
    draw();
  },
  browse(keyword) {
    request = { keyword };
    draw();
  },
});

function draw(): void {
  if (state) render(<App host={host} state={state} request={request} />, document.body);
}

void host.ready();
