// Starting, running, saving and looking at a simulation.

using System.Globalization;
using System.Numerics;
using System.Runtime.InteropServices;
using static Mayfly.Native;

namespace Mayfly;

/// <summary>How a simulation starts.</summary>
public sealed record SimulationOptions
{
    /// <summary>The level's, unless given.</summary>
    public uint? Seed { get; set; }

    /// <summary>The most shapes at once.</summary>
    public int Capacity { get; set; } = 4_000_000;

    public EventKinds Events { get; set; }

    /// <summary>Whether to start at the level's prewarm time.</summary>
    public bool Prewarm { get; set; } = true;

    /// <summary>The most seconds that one <see cref="Simulation.Advance"/> simulates.</summary>
    public double MaxCatchUp { get; set; } = 0.25;
}

/// <summary>A running level, for one thread at a time. A blend is 1 for the current tick, and 0 for the one before.</summary>
public sealed unsafe partial class Simulation : IDisposable
{
    private const int NoNode = -1;
    private const double LastTick = 2e9;

    private readonly SimulationOptions options;
    private readonly Dictionary<long, string> eventNames = [];
    internal readonly (byte[]? Bytes, int Size, long Generation)[] Columns = new (byte[]?, int, long)[Poses.ColumnCount];
    private LevelHandle level;
    internal SimHandle Handle = new();
    internal long Generation;

    private Simulation(LevelHandle level, Problem[] warnings, SimulationOptions options)
    {
        (this.level, this.options, Level) = (level, options, new Level(level, warnings));
        Start(options.Seed ?? mf_sim_options_default(level).Seed, options.Prewarm);
    }

    public Level Level { get; private set; }
    public long Tick => mf_sim_get_tick(Handle);

    /// <summary>In seconds.</summary>
    public double Time => (double)Tick / Level.TickRate;

    public uint Seed => mf_sim_get_seed(Handle);
    public int Population => mf_sim_get_population(Handle, NoNode);
    public Counts Counts => mf_sim_get_counts(Handle);

    /// <summary>The blend at which to draw after <see cref="Advance"/>.</summary>
    public float Blend => mf_sim_get_blend(Handle);

    /// <summary>The text that mayfly-cli prints.</summary>
    public string Hash => Checked(mf_sim_get_hash(BetweenTicks)).ToString("x16", CultureInfo.InvariantCulture);

    /// <summary>The handle, for a call that may move the poses.</summary>
    private SimHandle Changing
    {
        get
        {
            Generation++;
            return Handle;
        }
    }

    private SimHandle BetweenTicks =>
        inBehaviour ? throw new InvalidOperationException("A behaviour may not run, draw, save or restore.") : Changing;

    /// <summary>Starts a level or an export, given as its bytes.</summary>
    /// <exception cref="MayflyException">The level has an error.</exception>
    public static Simulation Load(ReadOnlySpan<byte> bytes, SimulationOptions? options = null)
    {
        options = options == null ? new() : options with { };
        if (options.Capacity is < 1 or > 64_000_000 || !(options.MaxCatchUp >= 0))
            throw new ArgumentOutOfRangeException(nameof(options));

        return new Simulation(ReadLevel(bytes, out Problem[] warnings), warnings, options);
    }

    /// <summary>Frees it now, and not when it is collected. Every later call throws, except this one.</summary>
    public void Dispose()
    {
        Changing.Dispose();
        level.Dispose();
    }

    /// <summary>Starts a new game, with the same behaviours.</summary>
    public void Restart(uint seed)
    {
        _ = mf_sim_get_tick(BetweenTicks);
        Start(seed, options.Prewarm);
    }

    /// <summary>Runs one tick.</summary>
    public void Step()
    {
        mf_sim_step(BetweenTicks);
        Checked(0);
    }

    /// <summary>Runs the ticks that a frame of this many seconds makes due, and returns how many.</summary>
    public int Advance(double seconds) => Checked(mf_sim_advance(BetweenTicks, seconds));

    /// <summary>Goes to a time. To go back it starts again from 0, without what the game has done since.</summary>
    public void Seek(double seconds)
    {
        if (!(seconds >= 0 && seconds <= LastTick / Level.TickRate))
            throw new ArgumentOutOfRangeException(nameof(seconds));

        long tick = mf_level_tick_at(level, seconds);
        if (tick < mf_sim_get_tick(BetweenTicks))
            Start(Seed, false);
        mf_sim_run_to(Handle, tick);
        Checked(0);
    }

    /// <summary>Takes the oldest event of the kinds in the options, with its name, which may be empty.</summary>
    public bool TryTakeEvent(out SimulationEvent taken, out string name)
    {
        SimulationEvent* next = mf_sim_next_event(Handle);
        taken = next == null ? default : *next;
        if (!eventNames.TryGetValue((long)taken.NativeName, out name))
            eventNames[(long)taken.NativeName] = name = Text(taken.NativeName);
        GC.KeepAlive(this);
        return next != null;
    }

    public Poses GetPoses(float blend = 1) => Checked(new Poses(this, mf_sim_get_poses(BetweenTicks, blend), blend));

    /// <summary>The shapes of a zone, or of all the zones below a node.</summary>
    public int GetPopulation(int node) => mf_sim_get_population(Handle, Level.CheckNode(node));

    public Look GetLook(int zone) => mf_sim_get_look(Handle, Level.CheckZone(zone));
    public NodeState GetNode(int node, float blend = 1) => mf_sim_get_node(Handle, Level.CheckNode(node), blend);
    public string GetShapeName(int shape) => Text(mf_level_get_shape_name(level, shape));
    public string GetMaterialName(int material) => Text(mf_level_get_material_name(level, material));

    public bool TryGetShape(ShapeId id, out Shape shape)
    {
        shape = default;
        fixed (Shape* place = &shape)
            return mf_sim_get_shape(Handle, (ulong)id, place);
    }

    public bool TryGetMotion(ShapeId id, out Vector3 velocity, out float progress)
    {
        (velocity, progress) = (default, 0);
        fixed (Vector3* first = &velocity)
        fixed (float* second = &progress)
            return mf_sim_get_motion(Handle, (ulong)id, first, second);
    }

    /// <summary>Fills the points with places at even times, from where a shape is to the end of its trail.</summary>
    public bool TryGetTrail(ShapeId id, Span<Vector3> points, float blend = 1)
    {
        fixed (Vector3* place = points)
            return mf_sim_get_trail(Handle, (ulong)id, blend, place, (uint)points.Length);
    }

    /// <summary>A lasting one carries the level, so that Reload can take it into any later version of that.</summary>
    public byte[] Save(bool lasting = false)
    {
        Snapshot* snapshot = lasting ? mf_sim_take_lasting_snapshot(BetweenTicks) : mf_sim_take_snapshot(BetweenTicks);
        if (snapshot == null)
            throw MayflyException.OutOfMemory();
        try
        {
            return new ReadOnlySpan<byte>(snapshot->Data, checked((int)snapshot->Size)).ToArray();
        }
        finally
        {
            mf_snapshot_free(snapshot);
        }
    }

    /// <exception cref="MayflyException">The snapshot is damaged or of another level. The running game goes on.</exception>
    public void Restore(ReadOnlySpan<byte> snapshot)
    {
        Failure failure;
        fixed (byte* data = &MemoryMarshal.GetReference(snapshot))
        {
            if (!mf_sim_restore(BetweenTicks, data, (nuint)snapshot.Length, &failure))
                throw MayflyException.From(&failure, []);
        }
        eventNames.Clear();
    }

    /// <summary>
    /// Goes on in an edited level, from the running game or from a snapshot, and returns a sentence for each thing that it
    /// could not keep. Find nodes again afterwards.
    /// </summary>
    /// <exception cref="MayflyException">The level or the snapshot is refused. The game goes on in the old level.</exception>
    public IReadOnlyList<string> Reload(ReadOnlySpan<byte> bytes, byte[]? snapshot = null)
    {
        Failure failure;
        IntPtr losses;
        LevelHandle spare = ReadLevel(bytes, out Problem[] warnings);
        try
        {
            // An empty array would be pinned as null, which means the running game.
            fixed (byte* data = snapshot is { Length: 0 } ? new byte[1] : snapshot)
            {
                if (!mf_sim_reload(BetweenTicks, spare, data, (nuint)(snapshot?.Length ?? 0), &losses, &failure))
                    throw MayflyException.From(&failure, []);
            }
            (level, spare, Level) = (spare, level, new Level(spare, warnings));
        }
        finally
        {
            spare.Dispose();
        }
        eventNames.Clear();
        return TakeProblems(losses).Select(loss => loss.Message).ToArray();
    }

    private static Problem[] TakeProblems(IntPtr list)
    {
        Problem[] problems = Level.List((int)mf_problems_get_count(list), i => new Problem(*mf_problems_get(list, (nuint)i)));
        mf_problems_free(list);
        return problems;
    }

    private static LevelHandle ReadLevel(ReadOnlySpan<byte> bytes, out Problem[] problems)
    {
        Failure failure;
        IntPtr found;
        LevelHandle level;
        fixed (byte* data = &MemoryMarshal.GetReference(bytes))
            level = mf_level_read(data, (nuint)bytes.Length, IntPtr.Zero, &found, &failure);
        problems = TakeProblems(found);
        return level.IsInvalid ? throw MayflyException.From(&failure, problems) : level;
    }

    private void Start(uint seed, bool prewarm)
    {
        OptionsData data = new()
        {
            Seed = seed,
            Capacity = (uint)options.Capacity,
            Events = options.Events,
            Prewarm = prewarm ? 1 : 0,
            MaxCatchUp = options.MaxCatchUp,
        };
        SimHandle started = mf_sim_new(level, &data);
        if (started.IsInvalid)
            throw MayflyException.OutOfMemory();
        Changing.Dispose();
        Handle = started;
        eventNames.Clear();
        foreach (Action repeat in setup)
            repeat();
    }

    internal T Checked<T>(T result)
    {
        var thrown = thrownByBehaviour;
        thrownByBehaviour = null;
        thrown?.Throw();
        return mf_sim_is_out_of_memory(Handle) ? throw MayflyException.OutOfMemory() : result;
    }
}
