// uglify-js 3.19.3: lets a closure of the loop's head see the counter of later turns.
// https://tc39.es/ecma262/#sec-createperiterationenvironment
for (let a = 0, f = () => a; a < 2; a++) {
  console.log(f());
}
