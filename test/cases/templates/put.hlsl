[[vk::binding(0)]] StructuredBuffer<uint> words;
[[vk::binding(1)]] StructuredBuffer<float> floats;
[[vk::binding(2)]] RWStructuredBuffer<uint> putWords;
[[vk::binding(3)]] RWStructuredBuffer<float> putFloats;
static uint nextWord, nextFloat;
void putu(uint x) { putWords[nextWord++] = x; }
void putf(float x) { putFloats[nextFloat++] = x; }
void putw(uint4 x) { putu(x.x); putu(x.y); putu(x.z); putu(x.w); }
void putv(float4 x) { putf(x.x); putf(x.y); putf(x.z); putf(x.w); }
#define INPUTS \
  nextWord = nextFloat = n * 128; \
  float a = floats[n % 8], b = floats[n / 8], c = floats[(n + n / 8 + 3) % 8]; \
  uint u = words[n % 8], v = words[n / 8]; \
  int i = int(u), j = int(v);
