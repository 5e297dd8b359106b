import { CONSTRUCTIONS, DrawTool } from './draw-tool.ts';
import { RegionTool } from './region-tool.ts';
import { SelectTool } from './select-tool.ts';
import { ShiftTool } from './shift-tool.ts';
import type { Tool, ToolHost } from './tool.ts';

export type ToolName = 'select' | 'shift' | 'region' | keyof typeof CONSTRUCTIONS;

export function createTool(name: ToolName, host: ToolHost): Tool {
  if (name === 'select') return new SelectTool(host);
  if (name === 'region') return new RegionTool(host);
  return name === 'shift' ? new ShiftTool(host) : new DrawTool(host, CONSTRUCTIONS[name]);
}
