"use strict";
// The SVG's own animation stays paused, and is set to `time` for each frame.
const FRAME = 0.02;
const root = document.documentElement;
const [play, scrubber, clock, clocks, speed, theme] =
  ["play", "scrubber", "clock", "clocks", "speed", "theme"].map(id => document.getElementById(id));
const phone = matchMedia("(max-width: 600px)");
let svg = null, timing = null, darkRules = [], time = 0, request = null, usedPointer = false;

// Takes charge of whichever figure is on the page, at the same moment of the scenario as the one before.
function attach() {
  const holder = document.querySelector("#figure > div");
  if (!holder) return;
  const first = !svg, before = timing;
  svg = suitedFigure(holder);
  timing = JSON.parse(holder.dataset.timing);
  if (before) time = sameMoment(before);
  // As large as leaves the controls in view, but never smaller than it was drawn.
  const fit = `(100vh - 150px) * ${timing.width / timing.height}`;
  root.style.setProperty("--width", `max(560px, clamp(${timing.width}px, ${fit}, ${1.25 * timing.width}px))`);

  // The figure's media rules follow the system. Here they follow the controls.
  const rules = [...(svg.querySelector("style")?.sheet.cssRules ?? [])];
  const asking = feature => rules.filter(rule => rule.media?.mediaText.includes(feature));
  darkRules = asking("prefers-color-scheme");
  for (const rule of asking("prefers-reduced-motion")) rule.media.mediaText = "not all";
  applyTheme();

  svg.pauseAnimations();
  scrubber.max = timing.slider ? 1 : timing.duration;
  scrubber.setAttribute("aria-label", timing.slider?.name ?? timing.words.time);
  showPlaying();
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  seek(first && calm ? timing.duration : time);
  if (isStill()) pause();
  else if (first && !calm) start();
}

function isStill() {
  return document.querySelector("main").classList.contains("still");
}

// Shows the layout that suits the window, and keeps the other in the template.
function suitedFigure(holder) {
  const shown = holder.querySelector("svg"), spare = holder.querySelector("template")?.content;
  const narrow = Boolean(spare) && phone.matches;
  const wanted = narrow !== holder.classList.contains("phone") ? spare.firstElementChild : shown;
  // Each goes in afresh, which undoes what was done to its style sheet.
  const fresh = document.importNode(wanted, true);
  shown.replaceWith(fresh);
  if (wanted !== shown) spare.replaceChildren(shown);
  holder.classList.toggle("phone", narrow);
  return fresh;
}

// The time in this figure that matches `time` in one with other timing.
function sameMoment(old) {
  if (time < old.delay) return Math.min(time, timing.delay);
  const elapsed = (time - old.delay) * old.rate;
  const stop = timing.delay + timing.span / timing.rate;
  if (elapsed > old.span) return stop + (elapsed - old.span) / old.rate;
  const since = old.starts[0].time + elapsed - timing.starts[0].time;
  // Where another launch is played now, that moment is not in it.
  return Math.min(timing.delay + (since >= 0 && since <= timing.span ? since : elapsed) / timing.rate, stop);
}

function seek(to) {
  if (!svg) return;
  time = Math.min(Math.max(to, 0), timing.duration);
  // The very end of a loop is its start again, and Firefox rounds to a millisecond.
  svg.setCurrentTime(Math.min(time, timing.duration - (timing.repeat ? 0.001 : 0)));
  scrubber.value = timing.slider ? shareAt(time) : time;
  if (timing.slider) showValue();
  else showTime();
}

// In an animated sweep, how far through its values the figure is at a time.
function shareAt(t) {
  const turns = timing.slider.turns, next = turns.findIndex(turn => turn.t > t);
  if (next < 1) return turns.at(next).share;
  const [from, to] = [turns[next - 1], turns[next]];
  return from.share + (to.share - from.share) * (t - from.t) / (to.t - from.t);
}

// The index of the slider's stop that is nearest to a share.
function stopNear(share) {
  const distances = timing.slider.stops.map(stop => Math.abs(stop.share - share));
  return distances.indexOf(Math.min(...distances));
}

// The value passes every stop on its way back from the last to the first.
function slideTo(index) {
  const { turns, stops } = timing.slider;
  const stop = stops[Math.min(Math.max(index, 0), stops.length - 1)];
  const back = turns.findIndex((turn, at) => turn.share === 1 && turns[at + 1]?.share === 0);
  stopAt(turns[back].t + (1 - stop.share) * (turns[back + 1].t - turns[back].t));
}

function showValue() {
  const { name, stops } = timing.slider, value = stops[stopNear(shareAt(time))].value;
  clock.replaceChildren(value, Object.assign(document.createElement("small"), { textContent: name }));
  clocks.replaceChildren();
  scrubber.setAttribute("aria-valuetext", value);
}

// Variants that play different launches have a clock each. While none runs, a countdown does.
function showTime() {
  const decimals = Math.min(Math.max(Math.ceil(-Math.log10(FRAME * timing.rate)), 0), 20);
  const elapsed = Math.min(timing.rate * Math.max(time - timing.delay, 0), timing.span);
  const { words } = timing;
  const say = (phrase, seconds, digits) => phrase.replaceAll("{time}", () => seconds.toFixed(digits).replace(".", () => words.decimal));
  const reading = (phrase, start) => say(phrase, start + elapsed, decimals);
  const text = (tag, words) => Object.assign(document.createElement(tag), { textContent: words });
  const shared = timing.starts.every(start => start.time === timing.starts[0].time);
  const main = shared ? reading(words.seconds, timing.starts[0].time) : `+${reading(words.seconds, 0)}`;
  clock.textContent = shared ? reading(words.reading, timing.starts[0].time) : main;
  clocks.replaceChildren(...(shared ? [] : timing.starts).map(start => text("span", `${start.name}: ${reading(words.reading, start.time)}`)));
  if (time < timing.delay) {
    clock.append(text("small", say(words.fires, timing.delay - time, 1)));
  } else if (elapsed === timing.span) {
    clock.append(text("small", say(timing.repeat ? words.restarts : words.ends, timing.duration - time, 1)));
  }
  scrubber.setAttribute("aria-valuetext", main);
}

function start() {
  if (!svg || isStill()) return;
  if (time >= timing.duration) seek(0);
  let before = null;
  const tick = now => {
    const next = time + speed.value * (now - (before ?? now)) / 1000;
    before = now;
    request = requestAnimationFrame(tick);
    seek(timing.repeat ? next % timing.duration : next);
    if (time >= timing.duration) pause();
  };
  request = requestAnimationFrame(tick);
  showPlaying();
}

function pause() {
  cancelAnimationFrame(request);
  request = null;
  showPlaying();
}

function showPlaying() {
  play.classList.toggle("playing", request !== null);
  if (timing) play.setAttribute("aria-label", request === null ? timing.words.play : timing.words.pause);
}

function toggle() {
  if (request === null) start(); else pause();
}

function stopAt(to) {
  pause();
  seek(to);
}

function step(frames) {
  if (timing.slider) slideTo(stopNear(shareAt(time)) + frames);
  else stopAt((Math.round(time / FRAME) + frames) * FRAME);
}

function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

function applyTheme() {
  root.dataset.theme = theme.value;
  const query = { auto: "(prefers-color-scheme: dark)", light: "not all", dark: "all" }[theme.value];
  for (const rule of darkRules) rule.media.mediaText = query;
}

function nextTheme() {
  theme.selectedIndex = (theme.selectedIndex + 1) % theme.length;
  applyTheme();
}

const KEYS = {
  " ": toggle,
  ArrowLeft: event => step(event.shiftKey ? -10 : -1),
  ArrowRight: event => step(event.shiftKey ? 10 : 1),
  Home: () => timing.slider ? slideTo(0) : stopAt(0),
  End: () => timing.slider ? slideTo(Infinity) : stopAt(Infinity),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  t: nextTheme,
  T: nextTheme,
};

addEventListener("keydown", event => {
  if (event.key === "Tab") usedPointer = false;
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
  if (isStill() && KEYS[event.key] !== nextTheme) return;
  // A button or a table that was reached by Tab keeps the keys that it needs. A menu needs only up and down.
  const needed = event.key === " " ? "button" : event.key.length > 1 ? ".table" : null;
  if (!usedPointer && needed && event.target.closest?.(needed)) return;
  // Firefox lets a button or a menu have a key even when that is prevented, but not once it has lost the focus.
  if (event.target.matches?.(usedPointer ? "button, select" : "select")) event.target.blur();
  event.preventDefault();
  KEYS[event.key](event);
});
addEventListener("pointerdown", () => usedPointer = true);
phone.onchange = attach;
play.onclick = toggle;
document.getElementById("back").onclick = () => step(-1);
document.getElementById("forward").onclick = () => step(1);
scrubber.onpointerdown = pause;
scrubber.oninput = () => timing.slider ? slideTo(stopNear(scrubber.valueAsNumber)) : stopAt(scrubber.valueAsNumber);
theme.onchange = applyTheme;
theme.value = root.dataset.theme;
attach();
// An SVG's clock cannot be set in every browser until the page has loaded.
addEventListener("load", () => seek(time));
