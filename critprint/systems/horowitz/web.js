// One attack under the Horowitz rules, step for step as in resolver.py.
RESOLVERS.horowitz = (rules, situation, source) => {
  const { attack, bonus, tables } = situation;
  const { swing } = rollAttack(situation, source);
  if (swing === "misfire") return ordinary(swing);
  const notes = [];
  const needsNoSecondRoll = swing === "hit" || swing === "miss";
  const { key, dc } = needsNoSecondRoll ? { key: swing, dc: situation.ac } : secondRoll();
  const category = rules.categories[key];
  const outcome = { category: key, damage: category.damage[attack.multiplier], notes };
  if (!category.table) return outcome;
  if (situation.ac !== null) return { ...outcome, reached: rows(category, situation.ac) };

  // Without the AC, the player calls out the total and the GM reads the row.
  const face = source.die(dieName(category));
  const total = face + modifier(category, 0);
  source.report(dieName(category), checkText(face, total - face));
  const callOut = say(rules.sentences.call_out, { total: minus(total) });
  return { ...outcome, callOut };

  // The hit category after a threat or a natural 1, and the DC of a save that states none.
  function secondRoll() {
    const threat = swing === "threat";
    const plus = threat ? bonus + attack.confirm_bonus : bonus;
    const face = source.die("Second d20");
    const hit = succeeds(face, plus, situation, source);
    const verdict = { 1: "natural_1", 20: "natural_20" }[face] ?? (hit ? "hit" : "miss");
    const special = ricksecker(threat, face);
    const key = special ?? rules.grid[threat ? "threat" : "natural_1"][verdict];
    const why = special ? ", by the Ricksecker rule" : "";
    source.report("Second d20", `${checkText(face, plus)}: ${rules.categories[key].name}${why}`);
    return { key, dc: threat ? face + plus : situation.ac };
  }

  // The category that a Ricksecker rule gives to two 20s or two 1s, or null if none applies.
  function ricksecker(threat, face) {
    const { only_20_hits, only_1_misses } = rules.ricksecker;
    const hitsOn = (other) => succeeds(other, bonus, situation, source, { supposing: true });
    if (threat && face === 20 && only_20_hits && !hitsOn(19)) return only_20_hits;
    if (!threat && face === 1 && only_1_misses && hitsOn(2)) return only_1_misses;
    return null;
  }

  function dieName(category) {
    return category.table === "crit" ? "Effect d20" : "Fumble d20";
  }

  function modifier(category, ac) {
    return bonus - ac + category.adds[attack.multiplier];
  }

  // The rows that a category's roll leads to. A hit on oneself may add rows of the crit table.
  function rows(category, ac, victim = category.table === "crit" ? "target" : "attacker") {
    const table = tables[`horowitz-${category.table}`];
    const found = [];
    for (const row of rollOn(table, "", modifier(category, ac), dieName(category), source)) {
      const reached = reach(table, row, statedSave(row, dc), victim, situation);
      const hasEscaped = reached.save?.saved && reached.save.escapes;
      const hit = hasEscaped ? null : rules.categories[row.self_hit];
      found.push({ ...reached, selfDamage: hit?.damage[attack.multiplier] });
      if (hit?.table && situation.ownAc !== null) {
        source.report(`Row ${row.ref}`, `${hit.name} on yourself`);
        found.push(...rows(hit, situation.ownAc, "attacker"));
      } else if (hit?.table) {
        const roll = `d20${signed(modifier(hit, 0))}`;
        notes.push(say(rules.sentences.hit_yourself, { category: hit.name, roll }));
      }
    }
    return found;
  }
};
