// Classic sorts, each run on the same inputs and compared with the built-in one.
type Sorter = (values: number[]) => number[];

const quickSort: Sorter = (values) => {
  if (values.length <= 1) return values;
  const [pivot, ...rest] = values;
  return [...quickSort(rest.filter((x) => x < pivot)), pivot, ...quickSort(rest.filter((x) => x >= pivot))];
};

function mergeSort(values: number[]): number[] {
  if (values.length < 2) return values;
  const left = mergeSort(values.slice(0, values.length / 2));
  const right = mergeSort(values.slice(values.length / 2));
  const merged: number[] = [];
  while (left.length && right.length) merged.push((left[0] <= right[0] ? left : right).shift() as number);
  return merged.concat(left, right);
}

function shellSort(values: number[]): number[] {
  for (let gap = values.length >> 1; gap > 0; gap >>= 1) {
    for (let i = gap; i < values.length; i++) {
      for (let j = i; values[j - gap] > values[j]; j -= gap) [values[j], values[j - gap]] = [values[j - gap], values[j]];
    }
  }
  return values;
}

function countingSort(values: number[]): number[] {
  if (!values.length) return [];
  const low = Math.min(...values);
  const counts = new Uint16Array(Math.max(...values) - low + 1);
  for (const value of values) counts[value - low]++;
  return Array.from(counts).flatMap((count, offset) => new Array<number>(count).fill(low + offset));
}

function radixSort(values: number[]): number[] {
  const low = Math.min(0, ...values);
  let shifted = values.map((value) => value - low);
  const width = Math.max(0, ...shifted).toString().length;
  for (let place = 0; place < width; place++) {
    const buckets: number[][] = Array.from({ length: 10 }, () => []);
    shifted.forEach((value) => buckets[Math.trunc(value / 10 ** place) % 10].push(value));
    shifted = ([] as number[]).concat(...buckets);
  }
  return shifted.map((value) => value + low);
}

function binaryInsertionSort(values: number[]): number[] {
  return values.reduce<number[]>((sorted, value) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      sorted[middle] <= value ? (low = middle + 1) : (high = middle);
    }
    sorted.splice(low, 0, value);
    return sorted;
  }, []);
}

let seed = 42;
const random = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
const inputs = [[], [1], [3, -1, 3, 0], Array.from({ length: 120 }, () => random(500) - 100)];

for (const sorter of [quickSort, mergeSort, shellSort, countingSort, radixSort, binaryInsertionSort]) {
  const agrees = inputs.every((input) => `${sorter([...input])}` === `${input.toSorted((a, b) => a - b)}`);
  console.log(sorter.name.padEnd(22, "."), agrees);
}
console.log(mergeSort(inputs.at(-1)!));
