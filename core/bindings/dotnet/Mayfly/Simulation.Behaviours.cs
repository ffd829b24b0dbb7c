// A game's own per-shape logic. C calls one static method, which a compiler that works ahead of time can prepare.

using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Mayfly.Native;

namespace Mayfly;

/// <summary>
/// Runs for one shape in every tick, and returns false to leave it. Snapshots and the hash take the data's bytes as they
/// are, so keep padding out of it.
/// </summary>
public delegate bool BehaviourStep<T>(Simulation simulation, ShapeId shape, ref T data) where T : unmanaged;

/// <summary>A behaviour that is registered with one simulation.</summary>
public sealed unsafe class Behaviour<T> where T : unmanaged
{
    private readonly Simulation simulation;
    private readonly int number;

    internal Behaviour(Simulation simulation, int number) => (this.simulation, this.number) = (simulation, number);

    /// <summary>Attaches it from the next tick, and says whether the shape was still there.</summary>
    public bool Attach(ShapeId shape, T data) => mf_sim_attach(simulation.Handle, (ulong)shape, number, &data);

    /// <summary>Attaches it to every shape that the zone makes from now on, and after the prewarm of each new game.</summary>
    public void AttachToZone(int zone, T data)
    {
        string id = simulation.Level.Nodes[simulation.Level.CheckZone(zone)].Id;
        simulation.SetUp(() =>
        {
            T copy = data;
            if (simulation.Level.FindZone(id) is int present)
                mf_sim_attach_to_zone(simulation.Handle, present, number, &copy);
        });
    }
}

/// <summary>Mono and IL2CPP know this by its name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

public sealed unsafe partial class Simulation
{
    private const int MostDataBytes = 4096;
    private static readonly BehaviourFunc Trampoline = RunBehaviour;

    private readonly List<Action> setup = [];
    private readonly Dictionary<string, Registration> behaviours = [];
    private ExceptionDispatchInfo? thrownByBehaviour;
    private bool inBehaviour;

    /// <summary>
    /// A snapshot finds the behaviour by its name. What it throws comes out of the call that ran it, once that call's ticks
    /// are done; until then no behaviour runs.
    /// </summary>
    public Behaviour<T> RegisterBehaviour<T>(string name, BehaviourStep<T> step) where T : unmanaged
    {
        if (sizeof(T) > MostDataBytes)
            throw new ArgumentException($"A behaviour has at most {MostDataBytes} bytes of data.", nameof(step));
        _ = mf_sim_get_tick(BetweenTicks);

        Registration registration = new(this, (shape, data) => step(this, shape, ref *(T*)data));
        behaviours.Add(name, registration);
        SetUp(() =>
        {
            fixed (byte* text = Utf8(name, default))
                _ = mf_sim_register_behaviour(
                    Handle, text, (nuint)sizeof(T), Marshal.GetFunctionPointerForDelegate(Trampoline), (IntPtr)registration.Weak);
        });
        return new Behaviour<T>(this, behaviours.Count - 1);
    }

    /// <summary>Does something now, and again for each new game.</summary>
    internal void SetUp(Action action)
    {
        action();
        setup.Add(action);
    }

    /// <summary>No exception may pass through C.</summary>
    [MonoPInvokeCallback(typeof(BehaviourFunc))]
    private static int RunBehaviour(IntPtr sim, ulong shape, IntPtr data, IntPtr weak)
    {
        var registration = (Registration)((GCHandle)weak).Target;
        Simulation owner = registration.Owner;
        try
        {
            owner.inBehaviour = true;
            return owner.thrownByBehaviour != null || registration.Step((ShapeId)shape, data) ? 1 : 0;
        }
        catch (Exception exception)
        {
            owner.thrownByBehaviour = ExceptionDispatchInfo.Capture(exception);
            return 1;
        }
        finally
        {
            owner.inBehaviour = false;
        }
    }

    /// <summary>C holds it weakly, so that a simulation that is never disposed of is still collected.</summary>
    private sealed class Registration
    {
        public readonly Simulation Owner;
        public readonly Func<ShapeId, IntPtr, bool> Step;
        public GCHandle Weak;

        public Registration(Simulation owner, Func<ShapeId, IntPtr, bool> step) =>
            (Owner, Step, Weak) = (owner, step, GCHandle.Alloc(this, GCHandleType.Weak));

        ~Registration() => Weak.Free();
    }
}
