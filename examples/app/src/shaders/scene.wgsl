// What both passes know of the scene.

struct Light {
  position: vec2f,
  color: vec3f,
  reach: f32,
}

const MAX_LIGHTS = 4;

struct Scene {
  ambient: vec3f,
  lights: array<Light, MAX_LIGHTS>,
}

@group(0) @binding(0) var<uniform> scene: Scene;

/// It is 1 at the light, and 0 from its reach onwards.
fn falloff(light: Light, position: vec2f) -> f32 {
  let near = 1 - saturate(distance(light.position, position) / max(light.reach, 1e-6));
  return select(0, near * near, light.reach > 0);
}

fn lit(albedo: vec3f, position: vec2f) -> vec3f {
  var sum = scene.ambient;
  for (var i = 0; i < MAX_LIGHTS; i++) {
    sum += scene.lights[i].color * falloff(scene.lights[i], position);
  }
  return albedo * sum;
}
