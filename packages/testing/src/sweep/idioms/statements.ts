/** Idioms that one invocation runs. */
import { idioms } from "./notation.ts";

const MEMORY = `
let before = $PLACE; $clobber let after = $PLACE; out[6] = before; out[7] = after;

let before = $PLACE; $clobber out[7] = before«¦ + $PLACE»;

out[6] = $PLACE $OP x; $clobber out[7] = $PLACE $OP x;

let before = $PLACE $OP y; $clobber let after = $PLACE $OP y; out[7] = before * 3 + after;

let before = «g¦v¦out[1]»; «_ = $effect;¦note();¦let got = $effect; out[5] = got;» out[6] = before; out[7] = g + v + out[1];

let before = g; «_ = bump();¦note();¦_ = outer();¦out[5] = bump();» let after = g; out[6] = before; out[7] = after;

out[7] = $PLACE $op $effect $op $PLACE;

let before = «g¦g¦v¦out[1]»; out[7] = «$effect $op before¦before $op $effect¦minus($effect, before)»;

$PLACE = $value; $clobber out[7] = $PLACE;

$PLACE = $T(«1¦5»); $clobber out[7] = $PLACE $op x;

$PLACE = $other; $clobber out[7] = $PLACE;

$PLACE = $value; «¦out[7] = $PLACE;¦out[7] = $other;¦out[7] = peek();¦out[7] = read(&v);¦if $test { return; }¦$clobber» $PLACE = «$value¦$value¦$PLACE + 1¦peek()¦$other»;

$PLACE = $effect; $PLACE = $value;

«note();¦_ = $effect;¦$clobber» $PLACE = $T(«0¦0¦1»); «¦out[7] = peek();»

$PLACE = x; if $test { $PLACE = y; } «¦else { $act }¦else { $PLACE = z; }»

$PLACE = x; $other = y; «¦out[7] = $PLACE;»

let old = $PLACE; «¦$clobber» $PLACE = old;

«$PLACE = $PLACE;¦out[i] = out[j];¦arr[i] = arr[j];¦out[u32(bump()) % 8] = out[u32(bump()) % 8];¦vec = vec.yxzw;»

let held = $PLACE; $PLACE = $OTHER; $OTHER = held;

«out¦arr¦table»[u32($effect) % 4] «=¦+=¦*=» $operand;

$PLACE «+=¦-=¦*=» $effect;

var at = i; let cell = &«out¦arr¦table»[at]; at = j; *cell «=¦+=» x; out[7] = *cell + $T(at);

let cell = &$WHOLE; let before = *cell; $WHOLE = y; out[6] = before; out[7] = *cell;

let cell = &$WHOLE; $WHOLE = x; *cell = y; out[7] = $WHOLE;

«let¦var» copy = arr; arr[i] = $value + 1; out[7] = copy[«i¦j¦1»];

var copy = «v¦g¦x»; «$clobber¦copy += 1;» out[7] = copy;

s = Pair(s.b, s.a); «¦arr = array(arr[1], arr[0], arr[3], arr[2]);¦vec = vec4(vec.y, vec.x, vec.w, vec.z);»

«vec.x = vec.y; vec.y = vec.x;¦vec.x = x; vec.y = vec.x + 1; vec.z = y; vec.w = z;¦s.a = s.b; s.b = s.a + 1;»

«let unused =¦var unused =¦_ =» «$effect¦$effect + x¦minus(x, $effect)¦vec2($effect, x).y¦$PLACE¦atomicAdd(&counter, 1)»; out[7] = g;

let once = $effect; «¦$act¦if $test { return; }» «out[7] = once;¦out[7] = once + once;¦if $test { out[7] = once; }¦out[7] = g + once;»

let once = «$PLACE¦x * $PLACE»; for (var c = 0u; c < n; c++) { out[7] += once; $PLACE += 1; }

var zero: «$T¦$T = 0¦$T = 1»; «¦if $test { zero = x; }¦_ = swap(&zero);» out[7] = zero;

var zero: «array<$T, 4>¦vec4<$T>»; zero[i] = x; out[7] = zero[j];

let value = x; { «let¦var» value = «y¦value + 1»; out[6] = value; } out[7] = value;

out[7] = «arr¦src¦table¦vec¦open¦array(x, y, z)¦array<$T, 3>(1, 2, 3)»[«k¦k + 1¦k - 1¦n¦i + j¦k % 4¦k & 7¦min(k, 4)¦-i32(i)»];

«arr¦out¦table¦vec¦open»[«k¦k + 1¦k - 1¦n¦i + j¦k % 4¦k & 7¦min(k, 4)»] = x;

if «k < 4¦k <= 4¦k >= 0 && k < 4¦u32(k) < 4¦k < 8¦k > 0» { «out[7] = arr[k];¦arr[k] = x;¦out[7] = arr[k - 1];¦open[k] = y;» }

if n «<¦<=» arrayLength(&open) { open[n] «=¦+=» x; } out[7] = $T(arrayLength(&open)«¦ - 1»);

if n >= «arrayLength(&open)¦4» { return; } open[n] = x; open[arrayLength(&open) - 1] += y;

out[7] = «array(x, $effect, y)[«0¦2¦i»]¦Pair($operand, $operand).«a¦b»¦vec3($operand, $operand, $operand).«x¦z»»;

var grid: array<array<$T, 3>, 2>; grid[i % 2][j % 3] = x; grid[1][0] += y; out[6] = grid[j % 2][i % 3]; out[7] = grid[«0¦1»][«0¦1¦2»];
`;

/** Any two or three simple statements on the same places, for a pass that looks at neighbours. */
const NEIGHBOURS = `
$any $any

$any $any $any

$any $any out[7] = $PLACE;

let cell = &$WHOLE; $WHOLE = «$value¦$T(2)»; *cell «=¦+=» «$value¦$T(3)»; out[7] = $WHOLE;

var made«: $T¦ = $T(5)¦ = $T(0)¦ = x»; made «=¦+=¦*=» «$T(0)¦$T(1)¦$value¦made + x»; out[7] = made;
`;

const CALLS = `
out[7] = minus($operand, $operand);

out[7] = $operand $op $operand;

out[7] = «bump()¦peek()¦fresh()¦swap(&v)¦read(&v)¦emit(x)» $op «bump()¦peek()¦fresh()¦swap(&v)¦read(&v)¦emit(x)»;

out[6] = $EFFECT; «¦$act» out[7] = $EFFECT;

out[6] = «peek()¦read(&v)¦minus(x, y)»; $clobber out[7] = peek() + read(&v) + minus(x, y);

out[7] = «early¦search»($operand); $act

«_ = early(x);¦note(); note();¦_ = outer();¦_ = emit(y);¦_ = swap(&«v¦arr[i]¦s.b»);» $act

out[6] = minus(«1, 2¦x, 2¦x, x»); out[7] = minus(«3, 2¦y, 2¦2, 1¦y, x»);

out[7] = select($operand, $operand, «$test¦$fixed¦$noisy»);

for (var c: $INT = 0; c < $bound; c++) { sum += «fresh()¦early($T(c))¦search($T(c))¦peek()»; «¦g += 1;» }
`;

const BRANCHES = `
if «$test¦$noisy» { $act } «¦else { $act }¦else if $test { $act } else { $act }»

if «$test¦$noisy» {} «¦else { $act }¦else {}»

if «$test¦$noisy» { $ACT } else { $ACT }

if «$test¦$noisy» { $ACT $act } else { $ACT «¦$act» }

if $PLACE $compare x { «$PLACE = y; $act } else { $PLACE = y; $act¦$act $ACT } else { $act $ACT» }

if «$test¦$noisy» { $PLACE = «$value¦$operand»; } «¦else { $PLACE = «$value¦$operand»; }¦else { $other = $value; }»

if $test { if «$test¦$noisy» { $act } «¦else { $act }¦$act» } «¦¦else { $act }»

if $PLACE $COMPARE x { «$act¦$PLACE = y;¦$clobber» } if $PLACE $COMPARE x { $act } «¦else { $act }»

if $PLACE $COMPARE x { $clobber if $PLACE $COMPARE x { $act } else { out[7] = 1; } }

if x «==¦!=» «y¦0¦1» { out[6] = «x¦y¦x * z»; } else { out[7] = x; }

if x $compare y { v = «x¦y»; } else { v = «x¦y»; }

if $fixed { $act «¦return;» } «¦else { $act }» $act

if $test { «¦$act» return; } «¦else { $act }¦else { $act return; }» $act

{ $act «¦if $test { return; }» { $act } } $act

out[7] = $T(«$test¦$noisy¦$fixed» «&&¦||» «$test¦$noisy¦$noisy¦$fixed»);

if «($test)¦($noisy)» «&&¦||¦&¦|» «($noisy)¦!($noisy)¦(($test) || $noisy)¦(($noisy) && p)» { $act } «¦else { $act }»

if «k != 0 && 12 / k > 1¦k < 4 && arr[k] > x¦k >= 4 || src[k] == y» { $act }

switch «k¦n¦i¦u32($effect)» { case 0 { $act } case «1¦1, 2¦2, 5, 3» { «$act¦¦if $test { break; } $act» } «¦case 4 { $act }» default { «$act¦» } }

switch «k¦n¦i» { «default¦case 3, default¦case default, 0» { $act } case 1 { «$act¦¦$act return;» } case 2 { $act } } $act

switch «k¦$INT(bump())¦2» { «¦case 2 { $ACT }¦case 1 { $ACT } case 3 { $ACT }» default { «¦$act if $test { break; }» $ACT } }

switch «0¦1¦2¦5» { case 0 { $act } case 1, 2 { $act if $test { break; } $act } default { $act } } $act

switch i32(k) { case -1 { $act } case «2147483647¦0¦-2147483648» { $act } default {} }

if i == 0 { $act } else if i == 1 { $act } else if «i == 2¦i == 1¦j == 2» { $act } «¦else { $act }»
`;

const LOOPS = `
for (var c: $INT = 0; c < «$trips¦$trips¦130¦260¦1030»; c++) { $step }

for (var c: $INT = «0¦0¦1¦3»; c «<¦<¦<=» $bound; «c++¦c++¦c += 2¦c += 3») { $step }

for (var c = «0¦0u¦0¦1»; c «<¦<¦<=» «1¦2¦3¦4¦4¦8»; «c++¦c++¦c += 2») { $step «¦c++;¦if c == 1 { $leave }¦if $test { $leave }» «¦$step» }

for (var c: $INT = $bound; c «>¦>=¦!=» «1¦1¦0» && c < 400; c--) { $step }

for (var c = «i32(n)¦3¦7»; c «>¦>=» «0¦-2»; c -= «1¦2») { sum = sum * 3 + $T(c); }

for (var c: $INT = 1; c < $bound; «c *= 2¦c <<= 1¦c += c») { $step }

for (var c: $INT = 0; c != $bound; c++) { $step }

for (var c: $INT = 0; c < $bound; c++) { «¦$step» if $when { «¦$act» $leave } «¦else { $act }» $step }

for (var c: $INT = 0; c < $bound; c++) { $step if $when { $leave } }

for (var c: $INT = 0; c < $bound; c++) { «¦if $when { continue; }¦if $when { break; }» $step «break;¦continue;¦return;» }

var c: $INT = 0; while c < $bound { «$step c++;¦c++; $step¦c++; if $when { continue; } $step» } out[7] = $T(c);

var c: $INT = 0; loop { «¦if $when { continue; }» $step continuing { «¦$act» c++; break if c >= $bound; } } out[7] = $T(c);

var c: $INT = 0; loop { «¦$step» if c >= $bound { «¦$act» break; } «¦if $when { continue; }» $step continuing { c++; «¦$act» } }

var c: $INT = 0; loop { let seen = c * 2; $step continuing { c++; sum += $T(seen); break if «seen¦c» > $bound; } }

var c: $INT = 0; for (; c < $bound; c++) { «¦if $when { break; }» } out[7] = $T(c);

var limit = n + 2; for (var c = 0u; c < limit; c++) { $step «limit--;¦if c == 1 { limit += 2; }¦limit = 3;» }

for (var c = 0u; c < «u32(bump()) % 5¦u32(out[1]) % 5¦u32(g) % 5¦arrayLength(&open)»; c++) { $step «¦out[1] += 1;¦note();» }

for (var c: $INT = 0; c < $bound; c++) { var each«: $T¦ = $T(1)¦ = x¦: $T = 0»; «¦if $when { each = y; }» each += $T(c); sum += each; }

for (var c: $INT = 0; c < $bound; c++) { var each: «array<$T, 2>¦vec2<$T>»; each[c % 2] += 1; sum += each[0] + each[1]; }

for (var c: $INT = 0; c < $bound; c++) { let same = «$PLACE¦$PLACE * y¦x * y¦$effect¦peek()»; sum = sum * 3 + same; «$clobber¦$PLACE += 1;» }

for (var c: $INT = 0; c < «$bound¦$INT(i)¦0»; c++) { «¦if $when { break; }¦out[7] += $PLACE;» $PLACE = «x¦$T(5)¦$T(c)»; }

for (var c: $INT = 0; c < $bound; c++) { if «p¦$PLACE $compare x» { $step «¦$PLACE += 1;¦break;» } else { $act } }

for (var c: $INT = 0; c < $bound; c++) { «¦$step» for (var d: $INT = «0¦c»; d < «2¦3¦5¦c»; d++) { «¦if d == 1 { $leave }» sum = sum * 3 + $T(«d¦d * 4 + c»); } «¦$step» }

for (var c: $INT = 0; c < $bound; c++) { switch c % 3 { case 0 { $leave } case 1 { $step } default { «¦if $test { break; }» $act } } $step }

for (var c: $INT = 0; c < $bound; c++) { switch «c¦i» { default { if $when { $leave } $act } } $step }

for (var c = 0; c < $TRIPS; c++) { out[c % 8] += src[c % 8]; } for (var c = 0; c < $TRIPS; c++) { sum += out[(c + 1) % 8]; }

for (var c = «1¦1u»; c < «4¦8»; c++) { «out[c] = out[c - 1] + 1;¦out[c - 1] = out[c];¦out[c] = src[c];¦out[c] = 0;» }

var older = x; var newer = y; for (var c: $INT = 0; c < $bound; c++) { let held = older; older = newer; newer = held«¦ + older»; } out[6] = older; out[7] = newer;

var last = x; for (var c: $INT = 0; c < $bound; c++) { last = sum; $step } out[7] = last;

loop { $act «¦if $test { break; } $act¦if p { $act break; }» break; } $act

«loop { $act continuing { «¦$act» break if true; } }¦while false { $act }¦while true { $act if $test { return; } break; }» $act

var rest = ints[5]; while rest «!= 0¦> 1» { sum += $T(rest & 1); rest «>>= 1¦/= 3¦&= rest - 1»; }

for (var c = 0.0; c < «1.0¦2.5»; c += «0.25¦0.5») { sum += $T(c * 4); }
`;

const ATOMICS = `
out[6] = $T($rmw($ATOM, «k¦1¦0»)); out[7] = $T(atomicLoad($ATOM));

«_ = ¦let unused = ¦»$RMW($ATOM, «k¦1¦0»); «¦out[6] = $T(atomicLoad($ATOM));¦$RMW($ATOM, «k¦2»);» out[7] = $T(atomicLoad($ATOM));

let before = atomicLoad($ATOM); «$rmw($ATOM, k);¦atomicStore($ATOM, k);» out[6] = $T(before); out[7] = $T(atomicLoad($ATOM));

$rmw($ATOM, «1¦3¦k»); $rmw($ATOM, «2¦3¦k»); out[7] = $T(atomicLoad($ATOM));

out[7] = $T($RMW($ATOM, 3) «-¦+» $RMW($ATOM, 3));

atomicStore($ATOM, k); «¦out[6] = $T($rmw($ATOM, 2));» atomicStore($ATOM, «1¦atomicLoad($ATOM) + 1»); out[7] = $T(atomicLoad($ATOM));

atomicStore($ATOM, $INT(i)); let tried = atomicCompareExchangeWeak($ATOM, $INT(j), k); out[5] = $T(tried.old_value); out[6] = $T(tried.exchanged); out[7] = $T(atomicLoad($ATOM));
`;

const TRICKS = `
let h = ints[0]; let by = ints[1] «¦& 31¦% 32»; out[7] = $T(«(h << by) | (h >> (32 - by))¦(h >> by) | (h << (32 - by))¦(h << 13) | (h >> 19)¦(h >> by) & 1¦h & ~(1u << by)¦h & ((1u << by) - 1)»);

let h = $INT(ints[0]); out[7] = $T(«(h >> 8) & 255¦(h << 24) >> 24¦h & (h - 1)¦(h + 7) / 8 * 8¦(h + k - 1) / k¦(h % k + k) % k¦(h ^ (h >> 16)) * 73244475¦h / k * k + h % k¦(h + k) / 2¦h + (k - h) / 2»);

out[7] = «x + (y - x) * z¦x * (1 - z) + y * z¦x * x - y * y¦(x * z + y) * z + 1¦x / z + y / z¦max(x, y) - min(x, y)¦select(x - y, y - x, x < y)¦min(max(x, y), z)¦z - x * y»;

out[7] = $T(«x >= y && x <= z¦x < y || x == y¦x > y && y > z¦x != y && x != z¦!(x < y) && !(y < x)¦x >= 0 && x < 8»);

let first = x $OP y; let second = «first¦x» $op «y¦z¦2¦first»; out[6] = second; out[7] = «first¦y $OP x¦x $OP y»;
`;

const GRAPHICS = `
let lit = max(dot(normalize(normal), normalize(light)), 0.0); colour = vec4(eye * lit + «0.1¦weights.xyz», 1);

let half = normalize(light + eye); colour = vec4(pow(«saturate(dot(normal, half))¦max(dot(reflect(-light, normal), eye), 0.0)», «2.0¦5.0¦32.0»));

let gap = length(light - eye); colour = vec4(normal / (1.0 + weights.x * gap + weights.y * gap * gap), 1.0 - weights.z * weights.w);

colour = vec4(mix(normal, eye, «weights.x¦smoothstep(0.0, 1.0, weights.x)¦pow(1.0 - weights.x, 5.0)»), clamp(weights.y * 0.5 + 0.5, 0.0, 1.0));

colour = «(bones[i] * weights.x + bones[j] * weights.y) * vec4(normal, 1)¦bones[i] * vec4(normal, 1) * weights.x + bones[j] * vec4(normal, «1¦0») * weights.y»;

colour = «bones[0] * bones[1] * weights¦weights * (bones[0] * bones[1])¦transpose(bones[0] * bones[1]) * weights¦bones[0] * (bones[1] * weights)»;

var basis = mat3x3(normal, light, eye); basis[i % 3]«[j % 3] = 2¦ = weights.xyz¦.y += 1»; «¦basis = transpose(basis);¦basis *= basis;» colour = vec4(basis * light, basis[j % 3][i % 3]);

let at = vec2(i, j) % textureDimensions(image); let before = textureLoad(image, at); textureStore(image, at«¦.yx», before + 1); colour = textureLoad(image, at) * 2 + before;

textureStore(«canvas¦image», «vec2(i, j)¦vec2(i32(k), 0)¦vec2(1, 0)», «weights¦weights * 4¦vec4(normal, 1)»); «¦textureStore(canvas, vec2(0, 0), weights.wzyx);»

let at = vec2(i, j) % 2; textureStore(sheets, at, «0¦u32(p)», weights); textureStore(sheets, «at¦at¦at.yx», «0¦1¦u32(q)», weights.wzyx + 1); «¦colour = textureLoad(sheets, at, 0);»

colour = textureLoad(tex, vec2(i, j) / 2, 0) - textureLoad(«tex¦decal», vec2(«i, j¦j, i») / 2, «0¦textureNumLevels(tex) - 1»);

colour = textureSampleLevel(tex, smp, weights.xy, 0) - textureSampleLevel(«tex¦decal», «smp¦nearest», weights.xy, «0¦1¦0, vec2(1, 0)»);
`;

export const STATEMENT_IDIOMS = [MEMORY, NEIGHBOURS, CALLS, BRANCHES, LOOPS, ATOMICS, TRICKS, GRAPHICS].flatMap(
  (each) => idioms("alone", each),
);
