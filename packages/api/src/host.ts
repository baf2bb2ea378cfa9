export {
  type EntryPoint,
  type LayoutEntry,
  type PipelineLayout,
  pipelineLayout,
  type SizedStruct,
  type Struct,
  type VertexBuffer,
  type VertexBufferLayout,
  type VertexFormat,
  type VertexInput,
  vertexBufferLayouts,
  type Writable,
} from "@nanoshade/wgsl";
