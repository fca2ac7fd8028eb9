function f(n: number) { let best: any = null; while (Math.random() < n) best = { size: Math.random() }; return best ? best.size : 0; }
