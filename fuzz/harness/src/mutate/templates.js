// What edits put into programs. Each function below is a family, and each of its statements one template.
//
// A name in capitals is a hole. It is filled once for each use of a template; a digit makes a second hole of a kind.

let VALUE; // the expression that is edited
let KEY; // with VALUE for its object, the key of a property that the program uses
let BODY; // the statements that are wrapped
let NUMBER, NUMBER2, TEXT, OBJECT, ANY; // variables in scope, or expressions that the program has nearby
let PLACE, PLACE2; // a variable, field or element that holds a number
let CALL; // one of the program's calls
let BREAK;
let JUMP; // a `break`, `continue` or `return` that is valid here
let EDGE, EDGE2, SMALL, SIZE, PRIMITIVE; // constants
let NEAR; // a constant beside the value that VALUE had

// Helpers, which head the programs that use them.

// True, though no compiler can tell without running the loop. It names no global, which a program might shadow.
const yes = ((n) => {
  while (n > 1) n = n & 1 ? 3 * n + 1 : n >> 1;
  return n === 1;
})(6);
let sink;
let turns = 0;
let visits = 0;
function same(value) {
  return value;
}

// These three families change nothing that a program can observe.

function identity() {
  yes ? VALUE : NEAR;
  !yes ? NEAR : VALUE;
  yes ? VALUE : EDGE;
  !yes ? EDGE : VALUE;
  yes ? VALUE : PRIMITIVE;
  yes ? VALUE : ANY;
  yes && VALUE;
  !yes || VALUE;
  (yes ? null : NEAR) ?? VALUE;
  same(VALUE);
  (() => VALUE)();
  ((value, other) => (yes ? value : other))(VALUE, EDGE);
  [VALUE][0];
  [VALUE, EDGE][yes ? 0 : 1];
  ({ value: VALUE }).value;
  (yes ? { value: VALUE } : { other: 0, value: NEAR }).value;
}

function once() {
  if (yes) BODY;
  try { BODY; } finally {}
  try { BODY; } catch (error) { throw error; }
  do BODY; while (!yes);
  for (let turn = 0; turn < 1; turn++) BODY;
  for (let again = yes; again; again = false) BODY;
  switch (yes ? 1 : 2) { case 1: BODY; }
  (() => { BODY; })();
}

function never() {
  if (!yes) BODY;
  while (!yes) BODY;
  for (let turn = yes ? 3 : 0; turn < 3; turn++) BODY;
  if (!yes) same(() => { BODY; })();
}

// The rest change what a program does.

function number() {
  VALUE | 0;
  VALUE >>> 0;
  VALUE & EDGE;
  VALUE >> SMALL;
  VALUE << SMALL;
  -VALUE;
  ~VALUE;
  VALUE + SMALL;
  VALUE - SMALL;
  VALUE + EDGE;
  VALUE - EDGE;
  VALUE * EDGE;
  VALUE * SMALL;
  VALUE / SMALL;
  VALUE % SMALL;
  VALUE % EDGE;
  VALUE + NUMBER;
  VALUE * NUMBER;
  VALUE % NUMBER;
  (VALUE & SMALL) + EDGE;
  (VALUE & SMALL) * EDGE;
  ((VALUE | 0) / SMALL) | 0;
  (VALUE >>> 0) + (NUMBER >>> 0);
  Math.abs(VALUE);
  Math.floor(VALUE / SMALL);
  Math.min(VALUE, EDGE);
  Math.max(VALUE, EDGE);
  yes ? EDGE : VALUE;
  yes ? EDGE : EDGE2;
  yes ? NEAR : VALUE;
  yes ? PRIMITIVE : VALUE;
  NUMBER & 1 ? VALUE : EDGE;
  NUMBER < NUMBER2 ? NUMBER : VALUE;
  (PLACE = VALUE);
  (PLACE++, VALUE);
  (CALL, VALUE);
  ({ valueOf: () => (PLACE++, VALUE) });
}

function text() {
  VALUE + TEXT;
  TEXT + VALUE;
  VALUE + NUMBER;
  VALUE + "\u20ac";
  `${VALUE}${ANY}`;
  ("" + VALUE).substring(SMALL);
  yes ? TEXT : VALUE;
  ((text) => { for (let turn = 0; turn < 6; turn++) text += text; return text; })(VALUE);
}

function truth() {
  !VALUE;
  VALUE && NUMBER < NUMBER2;
  VALUE || NUMBER === NUMBER2;
  VALUE === yes;
  (PLACE++, VALUE);
  (CALL, VALUE);
}

function object() {
  (sink = VALUE);
  yes ? OBJECT : VALUE;
  NUMBER & 1 ? VALUE : OBJECT;
  NUMBER & 1 ? VALUE : (sink ??= VALUE);
  same(VALUE);
  [VALUE, OBJECT][NUMBER & 1];
}

function wrapper() {
  try { BODY; } catch { console.log("caught"); }
  try { BODY; } finally { PLACE = NUMBER; }
  try { if (NUMBER & 1) throw ANY; BODY; } catch { PLACE++; }
  if (NUMBER & 1) BODY;
  if (NUMBER < NUMBER2) BODY;
  if (NUMBER >= EDGE) BODY; else PLACE = NUMBER;
  if (NUMBER !== SMALL) BODY;
  for (let turn = 0; turn < 2; turn++) BODY;
  for (let turn = 0; turn < SMALL; turn++) BODY;
  for (let turn = 0; turn < SIZE; turn++) BODY;
  for (let turn = NUMBER & 3; turn > 0; turn--) BODY;
  for (let turn = 0; turn < 3; turn++) { BODY; PLACE += turn; }
  for (let turn = 0; turn < 3; turn++) if (turn === 1) BODY;
  switch (NUMBER & 3) { case 0: PLACE++; case 1: BODY; break; case 3: PLACE--; }
  synchronized(OBJECT, () => { BODY; });
  { const later = () => { BODY; }; later(); if (yes) later(); }
  for (const given of (function* () { yield NUMBER; BODY; yield NUMBER2; })()) PLACE = given;
  { const paused = (function* () { try { PLACE = yield; } finally { BODY; } })(); paused.next(); paused.return(); }
}

function statement() {
  console.log(NUMBER);
  console.log(PLACE, PLACE2);
  console.log(ANY);
  console.log(NUMBER < EDGE, NUMBER === NUMBER2, 1 / NUMBER);
  PLACE = NUMBER;
  PLACE = EDGE;
  PLACE = PRIMITIVE;
  PLACE += SMALL;
  PLACE--;
  PLACE = PLACE2;
  if (NUMBER & 1) PLACE = NUMBER2;
  { const held = PLACE; PLACE2 = NUMBER; console.log(held, PLACE); }
  { const held = PLACE; CALL; console.log(held, PLACE); }
  { const held = PLACE; PLACE = PLACE2; PLACE2 = held; }
  CALL;
  console.log(CALL);
  if (NUMBER & 1) JUMP;
  if (NUMBER > NUMBER2) JUMP;
  if (NUMBER === SMALL) JUMP;
  try { if (NUMBER & 1) JUMP; } finally { PLACE++; }
  sink = OBJECT;
  if (NUMBER & 1) sink = OBJECT;
  { console.log(sink === OBJECT, sink); sink = OBJECT; }
  { if (sink) console.log(sink()); sink = () => PLACE++; }
  OBJECT.extra = ANY;
  OBJECT[SMALL] = ANY;
  OBJECT[SIZE] = NUMBER;
  OBJECT.length = NUMBER & 3;
  delete OBJECT[SMALL];
  for (let turn = 0; turn < SIZE; turn++) OBJECT[turn] = turn;
  for (let turn = 0; turn < SIZE; turn++) sink = { turn, held: OBJECT };
  parallel(2, () => synchronized(OBJECT, () => PLACE++));
}

// Too destructive for code that runs.
function havoc() {
  throw ANY;
  JUMP;
  sink(OBJECT, ANY);
  OBJECT[TEXT] = ANY;
  OBJECT[NUMBER] = PRIMITIVE;
  delete OBJECT[TEXT];
  PLACE = OBJECT;
  parallel(2, () => CALL);
  while (yes) PLACE++;
}

// For the update of a `for`. PLACE is its counter.
function step() {
  PLACE++;
  PLACE--;
  PLACE += SMALL;
  PLACE -= SMALL;
  PLACE += 0.5;
  PLACE += EDGE;
  PLACE += NUMBER;
  PLACE += yes ? 1 : SMALL;
  PLACE = (PLACE + SMALL) | 0;
  PLACE = (PLACE + 1) >>> 0;
  PLACE = SMALL - PLACE;
  PLACE = PLACE * 2 + 1;
}

// Ends a loop that a changed header may no longer end.
function brake() {
  if (++turns % 16 === 0) BREAK;
}

// The rest are for programs that may reflect.

function late() {
  if (++visits === 2) BODY;
  if (++visits === 3) BODY;
  if (++visits % 4 === 2) BODY;
  if (++visits === 2) try { BODY; } catch {}
}

function upheaval() {
  { const owner = VALUE, key = KEY; let held = owner[key]; Object.defineProperty(owner, key, { get: () => held, set(value) { held = value; } }); }
  { let held = NUMBER; Object.defineProperty(VALUE, KEY, { get: () => held++, set(value) { held += 2; }, configurable: true }); }
  Object.defineProperty(VALUE, KEY, { get: () => PLACE++, set(value) { PLACE = value; }, configurable: true });
  Object.defineProperty(VALUE, KEY, { value: PRIMITIVE });
  Object.defineProperty(VALUE, KEY, { value: ANY, writable: true, enumerable: false });
  Reflect.defineProperty(VALUE, KEY, { writable: false });
  { const owner = VALUE; Object.setPrototypeOf(owner, { __proto__: Object.getPrototypeOf(owner), [KEY]: NUMBER }); delete owner[KEY]; }
  { const owner = VALUE; Object.setPrototypeOf(owner, { __proto__: Object.getPrototypeOf(owner), get [KEY]() { return NUMBER; }, set [KEY](value) {} }); delete owner[KEY]; }
  { const owner = VALUE; Object.setPrototypeOf(owner, new Proxy(Object.getPrototypeOf(owner), {})); }
  Object.setPrototypeOf(VALUE, OBJECT);
  Object.preventExtensions(VALUE);
  Object.seal(VALUE);
  VALUE[Symbol.toPrimitive] = () => NUMBER;
  VALUE[Symbol.iterator] = () => [NUMBER, EDGE].values();
  VALUE[KEY] = new Number(NUMBER);
}

// The property holds a function.
function replacement() {
  { const owner = VALUE, old = owner[KEY]; owner[KEY] = function () { PLACE++; return old.apply(this, arguments); }; }
  { const owner = Object.getPrototypeOf(VALUE), old = VALUE[KEY]; owner[KEY] = function (...all) { return old.apply(this, all) + 1; }; }
  { const owner = VALUE, old = owner[KEY]; Object.defineProperty(owner, KEY, { get: () => (PLACE++, old), configurable: true }); }
  { const owner = VALUE; owner[KEY] = new Proxy(owner[KEY], { apply: (old, self, all) => (PLACE++, Reflect.apply(old, self, all)) }); }
  { const owner = VALUE; Object.setPrototypeOf(owner, { __proto__: Object.getPrototypeOf(owner), [KEY]: () => NUMBER }); }
}

function patch() {
  { const old = Array.prototype[Symbol.iterator]; Array.prototype[Symbol.iterator] = function () { return old.call(++visits > 1 ? this.toReversed() : this); }; try { BODY; } finally { Array.prototype[Symbol.iterator] = old; } }
  { const owner = Object.getPrototypeOf([].values()), old = owner.next; owner.next = function () { if (++visits % 3 === 0) old.call(this); return old.call(this); }; try { BODY; } finally { owner.next = old; } }
  { const old = Array.prototype.push; Array.prototype.push = function (value) { PLACE++; return old.call(this, value); }; try { BODY; } finally { Array.prototype.push = old; } }
  { Array.prototype[SMALL] = NUMBER; try { BODY; } finally { Array.prototype.length = 0; } }
  { const key = SMALL; Object.prototype[key] = NUMBER; try { BODY; } finally { delete Object.prototype[key]; } }
  { const old = Object.prototype.valueOf; Object.prototype.valueOf = () => NUMBER; try { BODY; } finally { Object.prototype.valueOf = old; } }
}

function disguise() {
  new Proxy(VALUE, {});
  ++visits > 1 ? new Proxy(VALUE, {}) : VALUE;
  new Proxy(VALUE, { get: (target, key) => (PLACE++, target[key]) });
  new Proxy(VALUE, { set: (target, key, value) => (PLACE++, Reflect.set(target, key, value)) });
  Object.create(VALUE);
  ++visits > 1 ? { __proto__: VALUE } : VALUE;
  Object.assign({}, VALUE);
  Object(VALUE);
}
