// Nothing but the `new` shows that these functions are constructors.
function Empty() {}
const kinds = [Empty, function Maker() { return { made: true }; }];
for (const kind of kinds) console.log(new kind(), new kind() instanceof Empty);
