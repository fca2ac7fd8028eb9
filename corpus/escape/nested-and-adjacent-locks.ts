// On a shared object, a lock that is held already goes, and two in a row become one.
// with -O2: locks <= 4000
// with -O2: locks >= 4
// with --without lock-elide: locks >= 12000
class Account {
  balance = 0;
  changes = 0;
  deposit(amount: number): void {
    synchronized(this, () => {
      this.balance += amount;
      this.note();
    });
  }
  note(): void {
    synchronized(this, () => this.changes++);
  }
}
const account = new Account();
parallel(4, (task) => {
  for (let i = 0; i < 1000; i++) {
    account.deposit(task + i);
    account.note();
  }
});
console.log(account.balance, account.changes);
