// Renders the scene, with a daytime sky, sunlight and shadows.
import {
  BackSide,
  Color,
  DirectionalLight,
  Float32BufferAttribute,
  Fog,
  HemisphereLight,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  PCFShadowMap,
  PCFSoftShadowMap,
  PerspectiveCamera,
  Quaternion,
  Scene,
  SphereGeometry,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { dispose } from "./disposal";

const haze = new Color(0xd6e4ea);
const zenith = new Color(0x4f97e0);
const towardsSun = new Vector3(0.5, 0.66, -0.62).normalize();
/** Metres: how far shadows fall on each side of the player, and how far anything is drawn. */
const shadowReach = 36;
const farthest = 400;
/** Degrees. In an upright window, the width sets the field of view. */
const leastFov = { x: 42, y: 50 };
/** Without a GPU, each pixel costs: a larger view is drawn with this many, and stretched. */
const softwarePixels = 300_000;

function isSoftware(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const info = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(probe?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

function buildSky(): Mesh {
  const dome = new SphereGeometry(0.9 * farthest, 16, 32);
  const normals = dome.getAttribute("normal");
  const colours = Array.from({ length: normals.count }, (_, i) =>
    haze
      .clone()
      .lerp(zenith, MathUtils.clamp(normals.getY(i) * 3, 0, 1) ** 0.6)
      .toArray(),
  );
  dome.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
  const sky = new Mesh(
    dome,
    new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }),
  );
  // Drawn last, it costs only the pixels that nothing else has covered.
  sky.renderOrder = 1;
  return sky;
}

export class SceneRenderer {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(leastFov.y, 1, 0.3, farthest);
  /** Of the view, in CSS pixels. */
  readonly size = new Vector2();
  private readonly sky = buildSky();
  private readonly sun = new DirectionalLight(0xffe6c0, 3.1);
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
    private readonly software: boolean,
  ) {
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.type = software ? PCFShadowMap : PCFSoftShadowMap;
    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(software ? 1024 : 4096);
    shadow.normalBias = 0.05;
    shadow.bias = -0.0002;
    shadow.camera.left = shadow.camera.bottom = -shadowReach;
    shadow.camera.right = shadow.camera.top = shadowReach;
    shadow.camera.far = 6 * shadowReach;

    this.scene.fog = new Fog(haze, 40, 260);
    this.scene.add(
      this.sky,
      this.sun,
      this.sun.target,
      new HemisphereLight(0xc6daff, 0xd9c8a4, 2.3),
    );
  }

  render(focus: Vector3): void {
    this.fit();
    this.sky.position.copy(this.camera.position);
    this.aimSun(focus);
    this.renderer.render(this.scene, this.camera);
    for (const object of this.discarded.splice(0)) dispose(object);
  }

  /** Disposes of the object after the next frame, so that its replacement reuses its shaders. */
  discard(object: Object3D): void {
    this.discarded.push(object.removeFromParent());
  }

  private fit(): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    if (width * height === 0 || (width === this.size.x && height === this.size.y)) return;
    this.size.set(width, height);
    const most = this.software ? Math.min(Math.sqrt(softwarePixels / (width * height)), 1) : 2;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, most));
    this.camera.aspect = width / height;
    const halfHeight = Math.tan(MathUtils.degToRad(leastFov.x / 2)) / this.camera.aspect;
    this.camera.fov = Math.max(2 * MathUtils.radToDeg(Math.atan(halfHeight)), leastFov.y);
    this.camera.updateProjectionMatrix();
  }

  /** Moving the shadow map by whole texels keeps the edges of shadows from crawling. */
  private aimSun(focus: Vector3): void {
    const texel = (2 * shadowReach) / this.sun.shadow.mapSize.x;
    const facing = this.sun.shadow.camera.quaternion;
    this.sun.target.position
      .copy(focus)
      .applyQuaternion(new Quaternion().copy(facing).invert())
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyQuaternion(facing);
    this.sun.position.copy(this.sun.target.position).addScaledVector(towardsSun, 3 * shadowReach);
  }
}
