// The click of a stone, made without a sound file.

import { preferences } from "../model/preferences.js";

/** @type {AudioContext | undefined} */
let context;

export function clack() {
  // A browser lets a page make sound only once the user has touched it.
  if (!preferences.hasSound || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const [now, tone, volume] = [context.currentTime, context.createOscillator(), context.createGain()];
  tone.frequency.setValueAtTime(1100, now);
  tone.frequency.exponentialRampToValueAtTime(280, now + 0.04);
  volume.gain.setValueAtTime(0.25, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.06);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(now + 0.06);
}
