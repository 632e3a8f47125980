/** One of the CPU engine's threads, in a browser. */
import { follow, type TeamMessage } from '../engine/cpu/team';

const handle = follow();
self.onmessage = ({ data }: MessageEvent<TeamMessage>) => handle(data);
