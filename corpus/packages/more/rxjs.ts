import { range, interval, map, filter, scan, take, toArray, mergeMap, of, lastValueFrom } from "rxjs";
range(1, 9)
  .pipe(
    filter((x: number) => x % 2 === 1),
    scan((a: number, x: number) => a + x, 0),
    toArray(),
  )
  .subscribe((x: number[]) => console.log(x));
console.log(
  await lastValueFrom(
    interval(1).pipe(
      take(3),
      mergeMap((x: number) => of(x, x)),
      map(String),
      toArray(),
    ),
  ),
);
