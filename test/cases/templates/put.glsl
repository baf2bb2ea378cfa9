layout(binding = 0) readonly buffer Words { uint words[8]; };
layout(binding = 1) readonly buffer Floats { float floats[8]; };
layout(binding = 2) buffer PutWords { uint putWords[]; };
layout(binding = 3) buffer PutFloats { float putFloats[]; };
uint nextWord, nextFloat;
void seek(uint n) { nextWord = nextFloat = n * 128u; }
void put(uint x) { putWords[nextWord++] = x; }
void put(int x) { put(uint(x)); }
void put(bool x) { put(x ? 1u : 0u); }
void put(float x) { putFloats[nextFloat++] = x; }
#define PUT_EACH(T, COUNT) void put(T x) { for (int k = 0; k < COUNT; k++) put(x[k]); }
#define PUT_VECTORS(T2, T3, T4) \
  void put(T2 x) { put(x.x); put(x.y); } \
  void put(T3 x) { put(x.xy); put(x.z); } \
  void put(T4 x) { put(x.xy); put(x.zw); }
PUT_VECTORS(vec2, vec3, vec4)
PUT_VECTORS(uvec2, uvec3, uvec4)
PUT_VECTORS(ivec2, ivec3, ivec4)
PUT_VECTORS(bvec2, bvec3, bvec4)
PUT_EACH(mat2, 2) PUT_EACH(mat3, 3) PUT_EACH(mat4, 4) PUT_EACH(mat2x3, 2) PUT_EACH(mat3x2, 3) PUT_EACH(mat4x2, 4)
#define INPUTS \
  seek(n); \
  float a = floats[n % 8u], b = floats[n / 8u], c = floats[(n + n / 8u + 3u) % 8u]; \
  uint u = words[n % 8u], v = words[n / 8u]; \
  int i = int(u), j = int(v);
