function f(p: { x: number } | null) { const { x } = p!, { x: y } = p!; return x + y; }
