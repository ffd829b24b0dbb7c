using System.Numerics;
using System.Runtime.InteropServices;

namespace Mayfly;

public enum Handedness
{
    /// <summary>Mayfly's own, and that of glTF, Godot and MonoGame.</summary>
    Right,

    /// <summary>Unity's: X is mirrored, as its glTF importers do.</summary>
    Left,
}

/// <summary>How an engine wants its instances. The camera is in the level's space, with the engine's handedness.</summary>
public struct InstanceOptions
{
    public Handedness Handedness { get; set; }

    /// <summary>In place of sRGB.</summary>
    public bool LinearColors { get; set; }

    /// <summary>Whose colour to give, from 0 to 2.</summary>
    public int Part { get; set; }

    /// <summary>Sorts by distance from the camera, for blending.</summary>
    public bool FarFirst { get; set; }

    public Vector3 CameraPosition { get; set; }

    /// <summary>Billboards turn with it.</summary>
    public Quaternion CameraRotation { get; set; }
}

/// <summary>The poses that have one shape and one material, and so can share a draw.</summary>
public readonly struct Batch
{
    public readonly int Shape, Material, Count;
    private readonly int isFaded;

    /// <summary>Whether any has an opacity under 1.</summary>
    public bool IsFaded => isFaded != 0;
}

/// <summary>
/// Every shape, as spans of <see cref="Count"/> items in an order that means nothing. Once its simulation has changed or
/// given other poses, it throws. A span is a copy in memory that the simulation reuses, so keeping one never crashes.
/// </summary>
// They are not read-only because Debian's Mono cannot index or pin a ReadOnlySpan for another compiler's code.
public readonly unsafe struct Poses
{
    internal const int ColumnCount = 19;

    private readonly Simulation simulation;
    private readonly long generation;
    private readonly IntPtr* members;
    private readonly float blend;

    internal Poses(Simulation simulation, IntPtr* members, float blend)
    {
        this.simulation = simulation;
        this.members = members;
        this.blend = blend;
        generation = simulation.Generation;
        Count = *(int*)members;
    }

    public int Count { get; }
    public Span<float> X => Column<float>(1);
    public Span<float> Y => Column<float>(2);
    public Span<float> Z => Column<float>(3);
    public Span<float> RotationX => Column<float>(4);
    public Span<float> RotationY => Column<float>(5);
    public Span<float> RotationZ => Column<float>(6);
    public Span<float> RotationW => Column<float>(7);
    public Span<float> Size => Column<float>(8);
    public Span<float> Opacity => Column<float>(9);
    public Span<ushort> Shape => Column<ushort>(10);
    public Span<ushort> Material => Column<ushort>(11);
    public Span<Color> Color => Column<Color>(12);
    public Span<Color> SecondColor => Column<Color>(13);
    public Span<Color> ThirdColor => Column<Color>(14);

    /// <summary>Each is a <see cref="Mayfly.Phase"/>.</summary>
    public Span<byte> Phase => Column<byte>(15);

    public Span<ushort> Zone => Column<ushort>(16);
    public Span<ShapeId> Id => Column<ShapeId>(17);

    /// <summary>Where the rotation is only a roll about the line of sight. Empty if the level has no such shapes.</summary>
    public Span<bool> Billboard => Column<bool>(18);

    /// <summary>How far each is through its life, from 0 to 1.</summary>
    public Span<float> Progress => Column<float>(0);

    public int BatchCount => Fresh.Checked(Native.mf_sim_get_batch_count(simulation.Handle));

    private Simulation Fresh => simulation?.Generation == generation
        ? simulation
        : throw new InvalidOperationException("These poses are of an earlier moment: call GetPoses again.");

    public Batch GetBatch(int index)
    {
        Batch batch = index >= 0 && index < BatchCount
            ? *Native.mf_sim_get_batch(simulation.Handle, index)
            : throw new ArgumentOutOfRangeException(nameof(index));
        GC.KeepAlive(simulation);
        return batch;
    }

    /// <summary>
    /// Writes a matrix and a colour with its opacity, 0 to 1, for each shape of one kind and material, as far as both spans
    /// have room, and returns how many.
    /// </summary>
    public int FillInstances(
        int shape, int material, Span<Matrix4x4> matrices, Span<Vector4> colors, InstanceOptions options = default)
    {
        Native.InstanceOptionsData data = new()
        {
            LeftHanded = options.Handedness == Handedness.Left ? 1 : 0,
            LinearColors = options.LinearColors ? 1 : 0,
            Part = options.Part is >= 0 and <= 2 ? options.Part : throw new ArgumentOutOfRangeException(nameof(options)),
            FarFirst = options.FarFirst ? 1 : 0,
            CameraPosition = options.CameraPosition,
            CameraRotation = options.CameraRotation,
        };
        fixed (Matrix4x4* first = matrices)
        fixed (Vector4* second = colors)
            return Fresh.Checked(Native.mf_sim_fill_instances(
                simulation.Handle, shape, material, &data, first, second, Math.Min(matrices.Length, colors.Length)));
    }

    private Span<T> Column<T>(int member) where T : unmanaged
    {
        ref var copy = ref Fresh.Columns[member];
        if (copy.Generation != generation)
        {
            IntPtr source = member == 0 ? Native.mf_sim_get_progress(simulation.Handle, blend) : members[member];
            copy.Size = source == IntPtr.Zero ? 0 : Count * sizeof(T);
            if (copy.Bytes == null || copy.Bytes.Length < copy.Size)
                copy.Bytes = new byte[2 * copy.Size];
            new ReadOnlySpan<byte>((void*)source, copy.Size).CopyTo(copy.Bytes);
            copy.Generation = generation;
            GC.KeepAlive(simulation);
        }
        return MemoryMarshal.Cast<byte, T>(copy.Bytes.AsSpan(0, copy.Size));
    }
}
