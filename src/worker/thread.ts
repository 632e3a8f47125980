/** One of the CPU engine's threads, in a browser. */
import { serveJobs, type ThreadMessage } from '../engine/cpu/threads';

const handle = serveJobs();
self.onmessage = ({ data }: MessageEvent<ThreadMessage>) => handle(data);
