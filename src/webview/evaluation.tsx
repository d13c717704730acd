import { render } from 'preact';
import type { EvaluationHost } from '../protocol/evaluation';
import { setMedia } from './kit/media';
import './evaluation/evaluation.css';
import { Report } from './evaluation/report';
import { connectHost } from './kit/host';

const host = connectHost<EvaluationHost, object>({});

void host.report().then((report) => {
  setMedia(report.media);
  render(<Report report={report} onTerm={(term) => void host.showTerm(term)} />, document.body);
});
