import { fetchConcurrently } from '../../scan/drive/fetches';
import { serveBlockedCaller } from '../process/blocking-thread';

serveBlockedCaller(fetchConcurrently);
