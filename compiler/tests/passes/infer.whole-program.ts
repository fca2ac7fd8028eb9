class Circle { r = 1; area() { return 3 * this.r; } }
class Square { area() { return 4; } }
function f(round: boolean) { return (round ? new Circle() : new Square()).area(); }
