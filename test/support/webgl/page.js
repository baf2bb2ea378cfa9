// Runs in Chromium. `link` makes a program the current one and describes it, and `draw` draws a scene with it.
{
  const SCALARS = { FLOAT: "float", INT: "int", UNSIGNED_INT: "uint", BOOL: "bool" };
  const PREFIXES = { FLOAT: "", INT: "i", UNSIGNED_INT: "u", BOOL: "b" };
  const EXTENSIONS = /standard_derivatives|shader_texture_lod|frag_depth|WEBGL_draw_buffers|clip_cull_distance/;
  const contexts = {};
  let gl;
  let program;
  let attributes;

  const open = (kind) => {
    const context = new OffscreenCanvas(1, 1).getContext(kind, { antialias: false });
    if (!context) throw new Error(`Chromium has no ${kind}`);
    for (const name of context.getSupportedExtensions()) if (EXTENSIONS.test(name)) context.getExtension(name);
    return context;
  };

  const TYPE = /^(FLOAT|INT|UNSIGNED_INT|BOOL|(?=SAMPLER))_?(?:(VEC\d|MAT\d(?:x\d)?)|SAMPLER_(.*))?$/;
  const types = new Map(
    Object.keys(WebGL2RenderingContext).flatMap((key) => {
      const [whole, scalar, shape, sampler] = TYPE.exec(key) ?? [];
      if (!whole || sampler === "BINDING") return [];
      const words = sampler?.replace(/_?([A-Z])([A-Z]+)/g, (_, first, rest) => first + rest.toLowerCase());
      const rest = words ? `sampler${words}` : shape?.toLowerCase();
      return [[WebGL2RenderingContext[key], rest ? (PREFIXES[scalar] ?? "") + rest : SCALARS[scalar]]];
    }),
  );

  const listOf = (count, item) =>
    Array.from({ length: gl.getProgramParameter(program, count) ?? 0 }, (_, i) => item(i));
  const variableOf = ({ name, type, size }) => ({ name, type: types.get(type), count: size });

  function blockOf(index, uniforms) {
    const indices = [...gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES)];
    const [offsets, arrayStrides, matrixStrides, orders] = [
      "OFFSET",
      "ARRAY_STRIDE",
      "MATRIX_STRIDE",
      "IS_ROW_MAJOR",
    ].map((key) => gl.getActiveUniforms(program, indices, gl[`UNIFORM_${key}`]));
    return {
      name: gl.getActiveUniformBlockName(program, index),
      size: gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_DATA_SIZE),
      members: indices.map((uniform, i) => ({
        ...uniforms[uniform],
        offset: offsets[i],
        arrayStride: arrayStrides[i],
        matrixStride: matrixStrides[i],
        isRowMajor: orders[i],
      })),
    };
  }

  globalThis.link = ({ vertex, fragment }) => {
    gl?.deleteProgram(program);
    const kind = /#\s*version\s+300\b/.test(vertex) ? "webgl2" : "webgl";
    gl = contexts[kind] ??= open(kind);
    program = gl.createProgram();
    const logs = [vertex, fragment].map((source, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      const log = gl.getShaderInfoLog(shader);
      gl.deleteShader(shader);
      return log;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(`WebGL does not link it: ${logs.join("")}${gl.getProgramInfoLog(program)}`);
    const uniforms = listOf(gl.ACTIVE_UNIFORMS, (i) => variableOf(gl.getActiveUniform(program, i)));
    attributes = listOf(gl.ACTIVE_ATTRIBUTES, (i) => variableOf(gl.getActiveAttrib(program, i)));
    attributes = attributes.filter(({ name }) => !name.startsWith("gl_"));
    return {
      attributes,
      uniforms: uniforms.filter(({ name }) => gl.getUniformLocation(program, name)),
      blocks: kind === "webgl2" ? listOf(gl.ACTIVE_UNIFORM_BLOCKS, (i) => blockOf(i, uniforms)) : [],
    };
  };

  function setAttributes(scene, made) {
    for (let i = 0; i < 16; i++) gl.disableVertexAttribArray(i);
    for (const { name, type } of attributes) {
      const values = scene.attributes[name];
      const columns = type.startsWith("mat") ? Number(type[3]) : 1;
      const rows = values.length / 6 / columns;
      const [List, scalar] = { i: [Int32Array, gl.INT], u: [Uint32Array, gl.UNSIGNED_INT] }[type[0]] ?? [Float32Array];
      gl.bindBuffer(gl.ARRAY_BUFFER, made("Buffer"));
      gl.bufferData(gl.ARRAY_BUFFER, new List(values), gl.STATIC_DRAW);
      for (let column = 0; column < columns; column++) {
        const location = gl.getAttribLocation(program, name) + column;
        if (scalar) gl.vertexAttribIPointer(location, rows, scalar, 0, 0);
        else gl.vertexAttribPointer(location, rows, gl.FLOAT, false, 4 * rows * columns, 4 * rows * column);
        gl.enableVertexAttribArray(location);
      }
    }
  }

  function setUniforms(scene, made) {
    for (const { name, type } of listOf(gl.ACTIVE_UNIFORMS, (i) => variableOf(gl.getActiveUniform(program, i)))) {
      const [values, location] = [scene.uniforms[name], gl.getUniformLocation(program, name)];
      const scalar = { i: "i", b: "i", u: "ui" }[type[0]] ?? "f";
      if (values && type.startsWith("mat")) gl[`uniformMatrix${type.slice(3)}fv`](location, false, values);
      else if (values) gl[`uniform${/\d/.exec(type)?.[0] ?? 1}${scalar}v`](location, values);
    }
    for (const [slot, [name, bytes]] of Object.entries(scene.blocks).entries()) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, made("Buffer"));
      gl.bufferData(gl.UNIFORM_BUFFER, new Uint8Array(bytes), gl.STATIC_DRAW);
      gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), slot);
    }
  }

  const formatOf = (kind) =>
    ({
      float: [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array],
      uint: [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, Uint8Array],
      int: [gl.RGBA8I, gl.RGBA_INTEGER, gl.BYTE, Int8Array],
      depth: [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, Uint16Array],
    })[kind];

  function setTexture({ dimension, kind, levels, sampler }, texture) {
    const target = gl[`TEXTURE_${{ "2d": "2D", "3d": "3D", "2d-array": "2D_ARRAY", cube: "CUBE_MAP" }[dimension]}`];
    const [internal, format, type, List] = formatOf(kind);
    gl.bindTexture(target, texture);
    for (const [level, { size, layers, texels }] of levels.entries()) {
      const data = new List(texels);
      const each = data.length / layers;
      if (dimension === "3d" || dimension === "2d-array")
        gl.texImage3D(target, level, internal, size, size, layers, 0, format, type, data);
      else {
        for (let i = 0; i < layers; i++) {
          const face = dimension === "cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + i : target;
          gl.texImage2D(face, level, internal, size, size, 0, format, type, data.slice(i * each, (i + 1) * each));
        }
      }
    }
    if (levels.length === 1 && gl.TEXTURE_MAX_LEVEL) gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, 0);
    const least = sampler?.filters !== false && { float: gl.LINEAR_MIPMAP_LINEAR, depth: gl.LINEAR }[kind];
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, least || gl.NEAREST_MIPMAP_NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, least ? gl.LINEAR : gl.NEAREST);
    if (sampler?.compares ?? kind === "depth")
      gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }

  function setTargets(targets, size, background, made) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, made("Framebuffer"));
    const buffers = [];
    for (const { location, kind } of targets) {
      const [internal, format, type, List] = formatOf(kind);
      const texture = made("Texture");
      const texels = List.from({ length: 4 * size * size }, (_, i) => background[i % 4]);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, internal, size, size, 0, format, type, texels);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + location, gl.TEXTURE_2D, texture, 0);
      buffers[location] = gl.COLOR_ATTACHMENT0 + location;
    }
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.drawBuffers?.(Array.from(buffers, (buffer) => buffer ?? gl.NONE));
    const depths = made("Renderbuffer");
    gl.bindRenderbuffer(gl.RENDERBUFFER, depths);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, size, size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depths);
    gl.viewport(0, 0, size, size);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.disable(gl.DITHER);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  function read({ location, kind }, size) {
    const [List, type] = { float: [Uint8Array, gl.UNSIGNED_BYTE], int: [Int32Array, gl.INT] }[kind] ?? [
      Uint32Array,
      gl.UNSIGNED_INT,
    ];
    const channels = new List(4 * size * size);
    gl.readBuffer?.(gl.COLOR_ATTACHMENT0 + location);
    gl.readPixels(0, 0, size, size, formatOf(kind)[1], type, channels);
    return [...Uint8Array.from(channels)];
  }

  // The scene comes as JSON, which crosses to the page far faster than arrays do.
  globalThis.draw = (json) => {
    const { scene, targets, size, background } = JSON.parse(json);
    const owned = [];
    const made = (kind) => owned[owned.push([kind, gl[`create${kind}`]()]) - 1][1];
    gl.useProgram(program);
    setTargets(targets, size, background, made);
    setAttributes(scene, made);
    setUniforms(scene, made);
    for (const [unit, [name, image]] of Object.entries(scene.textures).entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      setTexture(image, made("Texture"));
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    }
    gl.frontFace(scene.isClockwise ? gl.CW : gl.CCW);
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking[`${scene.takesFirstVertex ? "FIRST" : "LAST"}_VERTEX_CONVENTION_WEBGL`]);
    // Without the extension, each triangle is turned so that its first vertex comes last.
    if (scene.takesFirstVertex && !provoking) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, made("Buffer"));
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint8Array.of(1, 2, 0, 4, 5, 3), gl.STATIC_DRAW);
      gl.drawElements(gl.TRIANGLES, 6, gl.UNSIGNED_BYTE, 0);
    } else gl.drawArrays(gl.TRIANGLES, 0, 6);
    const picture = targets.map((target) => read(target, size));
    const error = gl.getError();
    for (const [kind, object] of owned) gl[`delete${kind}`](object);
    if (error) throw new Error(`WebGL gave the error 0x${error.toString(16)}`);
    return JSON.stringify(picture);
  };
}
