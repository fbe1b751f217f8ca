// The code that flatc generates from the schemas, under one name.

export * from "./generated/client_message_generated";
export * from "./generated/frame_generated";
export * from "./generated/manifest_generated";

export const protocolVersion = 2;
