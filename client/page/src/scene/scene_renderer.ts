// Owns the scene, and renders it to a canvas of the view's size.
import {
  type Camera,
  type Object3D,
  PCFShadowMap,
  PCFSoftShadowMap,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";
import { dispose } from "./disposal";

function isSoftware(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const info = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(probe?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class SceneRenderer {
  readonly scene = new Scene();
  /** Of the view, in CSS pixels. */
  readonly size = new Vector2(1, 1);
  /** Of the picture, which the browser stretches over the view. */
  readonly resolution = new Vector2(1, 1);
  private readonly discarded: Object3D[] = [];

  /** Absent if the browser has no WebGL 2. */
  static create(canvas: HTMLCanvasElement): SceneRenderer | undefined {
    const software = isSoftware();
    const context = canvas.getContext("webgl2", { antialias: !software, alpha: false });
    return context
      ? new SceneRenderer(new WebGLRenderer({ canvas, context }), software)
      : undefined;
  }

  private constructor(
    private readonly renderer: WebGLRenderer,
    /** Whether the browser has no GPU, so that each pixel costs. */
    readonly isSoftware: boolean,
  ) {
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.type = isSoftware ? PCFShadowMap : PCFSoftShadowMap;
  }

  /** `pixelRatio` gives the picture's pixels to a CSS pixel, for a view of so many CSS pixels. */
  fit(pixelRatio: (area: number) => number): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    if (width * height === 0) return;
    this.size.set(width, height);
    const wanted = this.size.clone().multiplyScalar(pixelRatio(width * height));
    if (wanted.round().clampScalar(1, Infinity).equals(this.resolution)) return;
    this.resolution.copy(wanted);
    this.renderer.setDrawingBufferSize(wanted.x, wanted.y, 1);
  }

  render(camera: Camera): void {
    this.renderer.render(this.scene, camera);
    for (const object of this.discarded.splice(0)) dispose(object);
  }

  /** Disposes of the object after the next frame, so that its replacement reuses its shaders. */
  discard(object: Object3D): void {
    this.discarded.push(object.removeFromParent());
  }
}
