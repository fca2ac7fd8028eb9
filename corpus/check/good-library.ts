// What tsc accepts of patterns, dates, buffers and promises.
class Stamp extends Date {
  label(): string {
    return `${this.getUTCFullYear()}`;
  }
}
function spell(value: string | RegExp | Date | ArrayBuffer): string {
  if (value instanceof RegExp) return value.source;
  if (value instanceof Date) return value.toISOString();
  return typeof value === "string" ? value : String(value.byteLength);
}
async function twice(value: number | Promise<number>): Promise<number> {
  if (value instanceof Promise) return value.then((each) => each * 2);
  return value * 2;
}
async function* each(): AsyncGenerator<number> {
  yield await twice(Promise.resolve(1));
}
async function main(): Promise<void> {
  const [, name = ""] = /(\w+)/.exec("a") ?? [];
  let match: RegExpExecArray | null;
  for (const pattern = /a/g; (match = pattern.exec("aa")) !== null; ) console.log(match.index + match[0].length);
  const later: Promise<unknown>[] = [twice(1), new Promise<string>((resolve) => resolve(name))];
  const view: DataView<ArrayBuffer> = new DataView(new Uint8Array(4).buffer);
  const elapsed: number = +new Date() - new Stamp(0).getTime() + view.getUint16(0, true) + (await twice(2));
  for await (const value of each()) console.log(value, later.length, new Date(0) < new Date(elapsed));
  console.log(spell(new Stamp()), spell(/a/), Date.UTC(2000, 1), RegExp.name, ArrayBuffer.isView(view), "a".match(/a/)![0]);
}
main();
