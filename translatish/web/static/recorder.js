// One take from the microphone. It ends at the pause after a word, or after a few seconds.
import { say } from "./common.js";

const LONGEST = 4000, PAUSE = 600, STEP = 30; // ms

export async function record(onListening) {
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices?.getUserMedia({ audio }).catch(() => {});
  if (!stream) throw new Error(say("noMicrophone"));
  const context = new AudioContext();
  const meter = context.createAnalyser();
  context.createMediaStreamSource(stream).connect(meter);
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 128_000 });
  const recorded = new Promise((resolve) => (recorder.ondataavailable = (event) => resolve(event.data)));
  recorder.start();
  onListening();
  const samples = new Float32Array(meter.fftSize);
  let peak = 0, quiet = 0;
  for (let time = 0; time < LONGEST && (quiet < PAUSE || peak < 0.02); time += STEP) {
    await new Promise((resolve) => setTimeout(resolve, STEP));
    meter.getFloatTimeDomainData(samples);
    const level = Math.hypot(...samples) / Math.sqrt(samples.length);
    peak = Math.max(peak, level);
    quiet = level > peak / 5 ? 0 : quiet + STEP;
  }
  recorder.stop();
  const take = await recorded;
  for (const track of stream.getTracks()) track.stop();
  context.close();
  return take;
}
