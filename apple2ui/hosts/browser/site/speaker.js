// Plays the speaker's samples, and rests between them.

/** @type {AudioContext | undefined} */
let audio;
let playing = 0;

/** Open the speaker, which is slow, so that the first sound need not. */
export function warmUp() {
  if (!audio) (audio = new AudioContext()).suspend();
}

/** @param {Uint8Array} bytes Mono, signed 16-bit. @param {number} sampleRate */
export function play(bytes, sampleRate) {
  // Until the player has touched the page a sound would be held back, and come late.
  if (!navigator.userActivation?.hasBeenActive) return;
  const context = (audio ??= new AudioContext());
  const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 0x8000);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.onended = () => setTimeout(() => --playing || context.suspend(), 2000);
  playing++;
  context.resume();
  source.start();
}
