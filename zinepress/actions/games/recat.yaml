# Old designators and the catalogue numbers that took their place, as ARDA 4 gives them.
# Rows a to co are a model-labelled reading of a damaged scan; doubt: marks the unsure cells.
a: {new: rt02, name: "Team Game, 3 x 3 (no Turkey)"}
b: {new: cc04, provisional: true, name: Superdip}
c: {new: rf01, provisional: true, name: 5-Man Dip (1961 Rules)}
d: {new: rf02, provisional: true, name: 6-Man Dip (1961 Rules)}
e: {new: tw01, name: Middle-Earth Dip II}
f: {new: rb02, name: Anonymity I/II, note: likely both games}
g: {new: re01, name: Economic Dip I}
h: {new: rt01, name: "Team Game, 3 x 3 (no Italy)"}
i: {new: uu06, name: Mythomacy II}
j: {new: rt03, provisional: true, name: "Team Game, 3 x 3 with Wild Card Player I (Italy)"}
k: {new: ts03, name: Mordor Versus the World I}
l: {new: rs16, name: Twin Earths Dip I}
m: {new: ts04, name: Mordor Versus the World II}
n: {new: rs05, name: Chaos I}
o: {new: cn02, name: 9-Man Dip I}
p: {new: rs01, name: Anarchy I}
q: {new: cc05, provisional: true, name: Morglay}
r: {new: np01, name: Indianomacy II}
s: {new: pe03, name: Game of the Clans}
t: {new: ta01, name: Middle-Earth Dip IV}
u: {new: rt04, provisional: true, name: "Team Game, 3 x 3 with Wild Card Player II (England)"}
v: {new: rf03, provisional: true, name: Napoleonic Dip I}
w: {new: cn06, provisional: true, name: Cline 9-Man Dip I}
x: {new: cn03, name: 9-Man Dip III}
y: {new: rn04, name: Micro-Dip}
z: {new: rx06, name: 2-Man Dip I (no Turkey)}
aa: {new: ah06, provisional: true, name: Imperialism VII}
ab: {new: ar04, name: Princeps}
ac: {new: gp16, provisional: true, name: Imperialism VIII, doubt: "the scan reads qp16, but Imperialism VIII-R is gp06"}
ad: {new: ec02, provisional: true, name: Open Door}
ae: {new: rx07, provisional: true, name: World War I Dip I}
af: {name: Parlement, note: not a Diplomacy variant}
ag: {new: re02, name: Economic Dip II}
ah: {new: ct01, name: "Team Game, 3 x 3 with Wild Card Player III (Germany)"}
ai: {new: rb11, name: Lebling Variant}
aj: {new: ts08, provisional: true, name: Mordor Versus the World III}
ak: {new: re04, provisional: true, name: Economic Dip III}
al: {new: rm19, provisional: true, name: Simulation Dippy I}
am: {new: ah01, name: Imperialism VII-R}
an: {new: nb05, provisional: true, name: Europe 1650, doubt: "nb05 as scanned, though category h would suit"}
ao: {new: pw01, provisional: true, name: Italy 1500}
ap: {new: cb10, provisional: true, name: 3 x 3 Dip with 2 Wild Card Players (no Russia), note: 4 players}
aq: {new: ag05, provisional: true, name: Imperialism IX}
ar: {new: rt05, provisional: true, name: "Team Game, 3 x 3 with Wild Card Player IV (Russia)"}
as: {new: rx08, provisional: true, name: 2-Man Dip II (no England)}
at: {new: gp06, name: Imperialism VIII-R, note: also Imperialism VIII-RR}
au: {new: cn01, name: Omnibus Dip}
av: {new: rv03, name: Hyperspace Dip II}
aw: {new: sa01, name: Foundation Game I}
ax: {new: cb09, provisional: true, name: Simulation Dippy II, note: no rules known}
ay: {new: rv08, name: Anarchy III, doubt: the scan reads Fv08}
az: {new: ug08, provisional: true, name: Space War}
ba: {name: Xeno, note: nothing known}
bb: {new: rn05, name: Multiplicity}
bc: {name: Cryptodip, note: nothing known}
bd: {new: ac06, provisional: true, name: Imperialism XI}
be: {new: mb01, name: Imperialism X}
bf: {new: rt05, provisional: true, name: "Team Game, 3 x 3 with Wild Card Player IV (Russia)", note: same game as ar}
bg: {new: re05, name: Supereconomic Dip}
bh: {name: Brave New World, copy: wanted, note: Peery game}
bi: {new: pn01, name: Hundred Years' War}
bj: {name: Griffin-Peeriland Caper, copy: wanted, note: Peery game}
bk: {new: rd01, name: Kriegspiel Dip I}
bl: {new: cb11, provisional: true, name: 3-Man Dip (3x3x3 on 9-Man board)}
bm: {new: rm14, name: Blitzkrieg Dip}
bn: {new: gf06, provisional: true, name: Das Dippyspiel}
bo: {name: Peerijavo Caper, copy: wanted, note: Peery game}
bp: {name: Godawful Game, copy: wanted, note: Peery game}
bq: {new: xb17, provisional: true, name: Key's Rule Dip, doubt: "xb17 as scanned, perhaps for rb17"}
br: {name: Hyperspace Dip II (Tretick), copy: wanted, note: Tretick game}
bs: {name: Hyperspace Dip III (Tretick), copy: wanted, note: Tretick game}
bt: {new: ge02, provisional: true, name: Hypereconomic Dip I}
bu: {new: xm01, name: Youngstown Variant II}
bv: {name: "Parlement, Revised", note: not a Diplomacy variant}
bw: {name: Hyperspace Dip V (Tretick), copy: wanted, note: Tretick game}
bx: {name: Diplomatic Monopoly, copy: wanted, note: Peery game}
by: {name: Der Turnerschnitzel (2001 A.D.), copy: wanted, note: Peery game}
bz: {new: hc03, doubt: the scan has lost the name}
ca: {new: cb04, name: Variation C, doubt: the scan leaves the pairing unsure}
cb: {new: ls01, name: Continent, doubt: the scan leaves the pairing unsure}
cc: {new: cd01, name: Aberration I}
cd: {new: ca01, name: Aberration III}
ce: {new: ts05, name: Mordor Versus the World IV}
cf: {new: rn01, name: Air-Sea Dip}
cg: {new: nu01, name: All-American Dip}
ch: {name: "Parlement, Midlands Variant", note: not a Diplomacy variant}
ci: {new: hn03, name: Napoleonic Dip II}
cj: {new: cc01, name: Aberration IV}
ck: {new: pi03, provisional: true, name: Scotice Scripti II, doubt: ARDA's prose calls it ce}
cl: {new: ts09, provisional: true, name: Mordor Versus the World IV 1/2, doubt: the scan reads IV2}
cm: {new: ge01, name: Hypereconomic Dip II}
cn: {new: ag01, name: Imperialism IX-R}
co: {new: cd10, provisional: true, name: Abstraction I}
# Later codes that ARDA 4 mentions in passing.
ff: {covers: [1885 I, 1885 II]}
fh: {covers: [Colonia III, Colonia IV, Colonia V]}
go: {covers: [Near Utter Chaos, Utter Chaos, Dudder Chaos]}
gv: {covers: [U.S. Diplomacy II, U.S. Diplomacy III]}
id: {covers: [Madman, Blind Madman]}
je: {new: cd04, name: Dual Space, note: cd05 with the Gibraltar Rule}
