// mono Tests.exe STATECAST GAME [PART OF A TEST'S NAME]
//
// Runs every public method of the classes of tests.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Statecast.Tests {
  static class Program {
    public static string Statecast, Game, Scratch;

    static int Main(string[] arguments) {
      Statecast = arguments[0];
      Game = arguments[1];
      Scratch = Path.Combine(Path.GetTempPath(), "statecast-" + Guid.NewGuid());
      Directory.CreateDirectory(Scratch);
      // Mono keeps the user's trusted certificates under it, and a test adds one.
      Environment.SetEnvironmentVariable("XDG_CONFIG_HOME", Scratch);

      Type[] classes = {
        typeof(ClientTests), typeof(ConnectionTests), typeof(RoomTests), typeof(ComponentTests),
        typeof(TypesTests), typeof(DataTests),
      };
      var tests = classes
          .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
          .Where(test => arguments.Length < 3 || test.Name.Contains(arguments[2]));
      int failures = tests.Count(test => !Passes(test));
      Directory.Delete(Scratch, true);
      return failures == 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test) {
      try {
        test.Invoke(null, null);
        Console.WriteLine("passed: " + test.Name);
        return true;
      } catch (TargetInvocationException failure) {
        Console.WriteLine($"FAILED: {test.Name}: {failure.InnerException}");
        return false;
      }
    }
  }

  static class Checks {
    public static void Check(bool holds, [CallerLineNumber] int line = 0) {
      if (!holds) throw new Exception($"the check on line {line} does not hold");
    }

    public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0) {
      if (!Equals(actual, expected)) throw new Exception($"line {line}: {actual}, not {expected}");
    }

    public static void Near(double actual, double expected, [CallerLineNumber] int line = 0) {
      if (Math.Abs(actual - expected) < 0.01) return;
      throw new Exception($"line {line}: {actual}, not {expected}");
    }

    public static void Throws<T>(Action action, [CallerLineNumber] int line = 0)
        where T : Exception {
      try {
        action();
      } catch (T) {
        return;
      }
      throw new Exception($"line {line} throws no {typeof(T).Name}");
    }

    /// <summary>Runs frames until the condition holds.</summary>
    public static void Until(Action frame, Func<bool> holds, [CallerLineNumber] int line = 0) {
      var clock = Stopwatch.StartNew();
      for (frame(); !holds(); frame()) {
        if (clock.Elapsed.TotalSeconds > 30) throw new Exception($"line {line} waited in vain");
        Thread.Sleep(4);
      }
    }
  }
}
