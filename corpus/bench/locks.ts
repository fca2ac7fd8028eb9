// Thread-safe containers: most are used by one task alone, and one ledger is shared by all.
class Counter {
  private total = 0;

  add(amount: number): void {
    synchronized(this, () => {
      this.total = (this.total + amount) % 1000003;
    });
  }

  get(): number {
    return synchronized(this, () => this.total);
  }
}

class Stack {
  private items: number[] = [];

  size(): number {
    return synchronized(this, () => this.items.length);
  }

  push(item: number): void {
    synchronized(this, () => this.items.push(item));
  }

  pop(): number {
    return synchronized(this, () => (this.size() === 0 ? 0 : this.items.pop()!));
  }
}

class Ledger {
  private entries = 0;
  private balance = 0;

  note(): void {
    synchronized(this, () => this.entries++);
  }

  credit(amount: number): void {
    synchronized(this, () => (this.balance += amount));
  }

  report(): string {
    return synchronized(this, () => `${this.entries} entries, balance ${this.balance}`);
  }
}

function collatz(n: number, steps: Counter, peaks: Stack): void {
  if (n === 1) return;
  steps.add(n % 7);
  if (n % 16 === 0) peaks.push(n);
  collatz(n % 2 === 0 ? n / 2 : 3 * n + 1, steps, peaks);
}

function main(): void {
  const ledger = new Ledger();
  const checksum = new Counter();

  parallel(4, (task) => {
    const peaks = new Stack();
    for (let start = 1 + task; start <= 200000; start += 4) {
      const steps = new Counter();
      collatz(start, steps, peaks);
      while (peaks.size() > 0) steps.add(peaks.pop() % 1000);
      if (start % 16 < 4) {
        const amount = steps.get();
        ledger.note();
        ledger.credit(amount);
        checksum.add(amount);
      }
    }
  });

  console.log(ledger.report());
  console.log("checksum " + checksum.get());
}

main();
