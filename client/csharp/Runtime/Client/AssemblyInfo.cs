// What the Unity components need of this assembly, but a game does not, stays internal.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Statecast.Unity")]
