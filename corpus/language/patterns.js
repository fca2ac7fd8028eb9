// Patterns against texts: the match, its groups and its place.
const cases = [
  [/a|ab/, "abc"], [/((a)|(ab))((c)|(bc))/, "abc"], [/a[a-z]{2,4}?/, "abcdefghi"], [/(aa|aabaac|ba|b|c)*/, "aabaac"],
  [/(z)((a+)?(b+)?(c))*/, "zaacbbbcac"], [/(a*)*/, "b"], [/(a*)b\1+/, "baaaac"], [/(?=(a+))a*b\1/, "baaabac"],
  [/(.*?)a(?!(a+)b\2c)\2(.*)/, "baaabaac"], [/(?<=(\d+)(\d+))$/, "1053"], [/(?<=\1(a))b/, "aab"], [/(?<!\$)\b\d+/, "$10 20"],
  [/^b$/m, "a\nb\r"], [/a.c/s, "a\nc"], [/\w+\d\s\S/, "-ab12 x"], [/[^\W\d]+/, "12ab3"], [/(?:a{2}){2,}/, "aaaaa"], [/(?:)*?x|y/, "y"],
  [/straße/i, "STRAßE"], [/\u212a/i, "k"], [/\u212a/iu, "k"], [/\W/iu, "ſ!"], [/(é)\1/i, "éÉ"], [/(?i:a)b/, "AB Ab"],
  [/^.$/, "😀"], [/^.$/u, "😀"], [/\ud83d/u, "😀"], [/[😀-😂]+./u, "😁😂😀"], [/(?<=😀)\u{61}/u, "😀a"],
  [/\p{Lu}\P{L}\p{Script=Greek}/u, "aA1β"], [/[\p{L}--[a-z]]+/v, "abÄCd"], [/[\w&&\d]/v, "a1"], [/[\q{abc|ab}x]/v, "abc"],
  [/a{,1}]\8\07\c/, "a{,1}]8\x07\\c"], [/[\d-x]+/, "1-x"], [/(?<year>\d{4})-(?<day>\d\d)?\k<year>/d, "2020-2020"],
  [/(?<x>a)|(?<x>b)/, "b"], [/[^]/, "\n"], [/[]/, "a"],
];
for (const [pattern, text] of cases) console.log(pattern, pattern.exec(text));

for (const source of ["(", "a**", "[b-a]", "(?<n>)(?<n>)", "\\k<n>(?<m>)", "a{2,1}", "(?<=a)*", "(?ii:)", "\\", "{1}"]) {
  try {
    console.log(new RegExp(source));
  } catch (error) {
    console.log(source, error.name);
  }
}
console.log(new RegExp("/\n[/]", "yg"), RegExp("").source, RegExp.escape("a.b-c d\n"), /(?:a|b)*c/.test("ab".repeat(20000)  + "c"));
