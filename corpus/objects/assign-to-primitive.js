// Nothing else here reflects.
for (const wanted of [true, false]) console.log(Object.assign(wanted ? {} : 7, { a: 1 }));
