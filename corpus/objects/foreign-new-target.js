// A parent that is a proxy or a bound class runs a constructor on an instance whose setters it does not know.
class Base {
  constructor() {
    this.x = 1;
  }
}
class ThroughProxy extends new Proxy(Base, {}) {
  set x(value) {
    console.log("setter", value);
  }
}
console.log(new ThroughProxy());
