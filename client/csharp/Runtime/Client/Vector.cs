// Places and directions, and how the server's axes meet Unity's.
namespace Statecast {
  /// <summary>Metres in the server's axes, which are right-handed with Y up.</summary>
  public struct Vector {
    public double X, Y, Z;

    public Vector(double x, double y, double z) {
      X = x;
      Y = y;
      Z = z;
    }

    public override string ToString() => $"({X}, {Y}, {Z})";
  }

  /// <summary>Unity's axes are left-handed. Each of these converts either way.</summary>
  public static class UnityAxes {
    public static Vector Mirror(Vector vector) => new Vector(-vector.X, vector.Y, vector.Z);

    public static double MirrorYaw(double degrees) => -degrees;
  }
}
