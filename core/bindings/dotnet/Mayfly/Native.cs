// The calls of runtime.h, and the structs that only they see.

using System.Numerics;
using System.Runtime.InteropServices;

namespace Mayfly;

internal sealed class LevelHandle() : SafeHandle(IntPtr.Zero, true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        Native.mf_level_unref(handle);
        return true;
    }
}

internal sealed class SimHandle() : SafeHandle(IntPtr.Zero, true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        Native.mf_sim_free(handle);
        return true;
    }
}

internal static unsafe class Native
{
    private const string Library = "mayfly-runtime";

    internal struct Failure
    {
        public int Code;
        public fixed byte Message[1024];
    }

    internal struct ProblemData
    {
        public int Severity;
        public IntPtr Pointer;
        public int Line, Column;
        public IntPtr Message;
    }

    internal struct OptionsData
    {
        public uint Seed, Capacity;
        public EventKinds Events;
        public int Prewarm;
        public double MaxCatchUp;
    }

    internal struct ModelData
    {
        public IntPtr Name;
        public int Shape;
        public IntPtr File;
        public double Scale;
        public int Tint;
    }

    internal struct MaterialData
    {
        public IntPtr Name;
        public int Material;
        public IntPtr Texture;
        public Blend Blend;
        public int Lit, Columns, Rows;
    }

    internal struct InstanceOptionsData
    {
        public int Layout, Stride, LeftHanded, LinearColors, Part, FarFirst;
        public Vector3 CameraPosition;
        public Quaternion CameraRotation;
    }

    internal struct Snapshot
    {
        public byte* Data;
        public nuint Size;
    }

    internal delegate int BehaviourFunc(IntPtr sim, ulong shape, IntPtr data, IntPtr userData);

    internal static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

    /// <summary>The bytes of a text for C, in <paramref name="room"/> if they fit.</summary>
    internal static Span<byte> Utf8(string text, Span<byte> room)
    {
        int size = System.Text.Encoding.UTF8.GetByteCount(text);
        Span<byte> bytes = size < room.Length ? room : new byte[size + 1];
        System.Text.Encoding.UTF8.GetBytes(text, bytes);
        bytes[size] = 0;
        return bytes;
    }

    [DllImport(Library)] internal static extern IntPtr mf_error_get_name(int code);
    [DllImport(Library)] internal static extern nuint mf_problems_get_count(IntPtr problems);
    [DllImport(Library)] internal static extern ProblemData* mf_problems_get(IntPtr problems, nuint index);
    [DllImport(Library)] internal static extern void mf_problems_free(IntPtr problems);

    [DllImport(Library)] internal static extern LevelHandle mf_level_read(byte* data, nuint size, IntPtr allocator, IntPtr* problems, Failure* failure);
    [DllImport(Library)] internal static extern void mf_level_unref(IntPtr level);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_name(LevelHandle level);
    [DllImport(Library)] internal static extern int mf_level_get_tick_rate(LevelHandle level);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_properties(LevelHandle level);
    [DllImport(Library)] internal static extern long mf_level_tick_at(LevelHandle level, double seconds);
    [DllImport(Library)] internal static extern int mf_level_find_layer(LevelHandle level, byte* name);
    [DllImport(Library)] internal static extern int mf_level_get_node_count(LevelHandle level);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_node_id(LevelHandle level, int node);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_node_name(LevelHandle level, int node);
    [DllImport(Library)] internal static extern NodeType mf_level_get_node_type(LevelHandle level, int node);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_node_properties(LevelHandle level, int node);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_shape_name(LevelHandle level, int shape);
    [DllImport(Library)] internal static extern IntPtr mf_level_get_material_name(LevelHandle level, int material);
    [DllImport(Library)] internal static extern int mf_level_get_model_count(LevelHandle level);
    [DllImport(Library)] internal static extern ModelData* mf_level_get_model(LevelHandle level, int index);
    [DllImport(Library)] internal static extern int mf_level_get_material_count(LevelHandle level);
    [DllImport(Library)] internal static extern MaterialData* mf_level_get_material(LevelHandle level, int index);

    [DllImport(Library)] internal static extern OptionsData mf_sim_options_default(LevelHandle level);
    [DllImport(Library)] internal static extern SimHandle mf_sim_new(LevelHandle level, OptionsData* options);
    [DllImport(Library)] internal static extern void mf_sim_free(IntPtr sim);
    [DllImport(Library)] internal static extern void mf_sim_step(SimHandle sim);
    [DllImport(Library)] internal static extern void mf_sim_run_to(SimHandle sim, long tick);
    [DllImport(Library)] internal static extern int mf_sim_advance(SimHandle sim, double seconds);
    [DllImport(Library)] internal static extern float mf_sim_get_blend(SimHandle sim);
    [DllImport(Library)] internal static extern long mf_sim_get_tick(SimHandle sim);
    [DllImport(Library)] internal static extern uint mf_sim_get_seed(SimHandle sim);
    [DllImport(Library)] internal static extern Counts mf_sim_get_counts(SimHandle sim);
    [DllImport(Library)] internal static extern int mf_sim_get_population(SimHandle sim, int node);
    [DllImport(Library)] internal static extern ulong mf_sim_get_hash(SimHandle sim);
    [DllImport(Library)] internal static extern bool mf_sim_is_out_of_memory(SimHandle sim);

    [DllImport(Library)] internal static extern IntPtr* mf_sim_get_poses(SimHandle sim, float blend);
    [DllImport(Library)] internal static extern IntPtr mf_sim_get_progress(SimHandle sim, float blend);
    [DllImport(Library)] internal static extern int mf_sim_get_batch_count(SimHandle sim);
    [DllImport(Library)] internal static extern Batch* mf_sim_get_batch(SimHandle sim, int index);
    [DllImport(Library)] internal static extern int mf_sim_fill_instances(SimHandle sim, int shape, int material, InstanceOptionsData* options, Matrix4x4* matrices, Vector4* colors, int room);
    [DllImport(Library)] internal static extern Look mf_sim_get_look(SimHandle sim, int zone);
    [DllImport(Library)] internal static extern bool mf_sim_get_trail(SimHandle sim, ulong id, float blend, Vector3* points, uint count);
    [DllImport(Library)] internal static extern bool mf_sim_get_shape(SimHandle sim, ulong id, Shape* shape);
    [DllImport(Library)] internal static extern bool mf_sim_get_motion(SimHandle sim, ulong id, Vector3* velocity, float* progress);
    [DllImport(Library)] internal static extern NodeState mf_sim_get_node(SimHandle sim, int node, float blend);
    [DllImport(Library)] internal static extern SimulationEvent* mf_sim_next_event(SimHandle sim);

    [DllImport(Library)] internal static extern ulong mf_sim_spawn(SimHandle sim, int zone);
    [DllImport(Library)] internal static extern bool mf_sim_kill(SimHandle sim, ulong id);
    [DllImport(Library)] internal static extern bool mf_sim_start_dying(SimHandle sim, ulong id, double duration);
    [DllImport(Library)] internal static extern ulong mf_sim_destroy_random(SimHandle sim);
    [DllImport(Library)] internal static extern bool mf_sim_set_tag(SimHandle sim, ulong id, ulong tag);
    [DllImport(Library)] internal static extern void mf_sim_use(SimHandle sim, int node);
    [DllImport(Library)] internal static extern void mf_sim_emit(SimHandle sim, byte* name);
    [DllImport(Library)] internal static extern void mf_sim_set_flag(SimHandle sim, byte* name, bool value);
    [DllImport(Library)] internal static extern bool mf_sim_get_flag(SimHandle sim, byte* name);
    [DllImport(Library)] internal static extern void mf_sim_set_rate(SimHandle sim, int zone, double rate);
    [DllImport(Library)] internal static extern void mf_sim_set_creation_rate(SimHandle sim, double rate);
    [DllImport(Library)] internal static extern double mf_sim_get_creation_rate(SimHandle sim);
    [DllImport(Library)] internal static extern void mf_sim_set_destruction_rate(SimHandle sim, double rate);
    [DllImport(Library)] internal static extern double mf_sim_get_destruction_rate(SimHandle sim);
    [DllImport(Library)] internal static extern void mf_sim_set_enabled(SimHandle sim, int node, bool enabled);
    [DllImport(Library)] internal static extern void mf_sim_move_node(SimHandle sim, int node, double* position, double* rotation, double* scale);
    [DllImport(Library)] internal static extern void mf_sim_hold(SimHandle sim, int node, HeldParts parts);
    [DllImport(Library)] internal static extern bool mf_sim_release(SimHandle sim, ulong hold);
    [DllImport(Library)] internal static extern void mf_sim_veto(SimHandle sim, int node, bool vetoed);

    [DllImport(Library)] internal static extern int mf_sim_register_behaviour(SimHandle sim, byte* name, nuint size, IntPtr func, IntPtr userData);
    [DllImport(Library)] internal static extern bool mf_sim_attach(SimHandle sim, ulong shape, int behaviour, void* data);
    [DllImport(Library)] internal static extern void mf_sim_attach_to_zone(SimHandle sim, int zone, int behaviour, void* data);
    [DllImport(Library)] internal static extern bool mf_sim_set_offset(SimHandle sim, ulong shape, Vector3* offset);

    [DllImport(Library)] internal static extern int mf_sim_find_in_sphere(SimHandle sim, Vector3* centre, float radius, uint layers, ShapeId* found, int room);
    [DllImport(Library)] internal static extern int mf_sim_find_in_box(SimHandle sim, Vector3* low, Vector3* high, uint layers, ShapeId* found, int room);
    [DllImport(Library)] internal static extern ulong mf_sim_find_nearest(SimHandle sim, Vector3* point, float reach, uint layers, float* distance);
    [DllImport(Library)] internal static extern ulong mf_sim_find_along_ray(SimHandle sim, Vector3* origin, Vector3* direction, float reach, uint layers, float* distance);

    [DllImport(Library)] internal static extern Snapshot* mf_sim_take_snapshot(SimHandle sim);
    [DllImport(Library)] internal static extern Snapshot* mf_sim_take_lasting_snapshot(SimHandle sim);
    [DllImport(Library)] internal static extern bool mf_sim_reload(SimHandle sim, LevelHandle level, byte* snapshot, nuint size, IntPtr* losses, Failure* failure);
    [DllImport(Library)] internal static extern void mf_snapshot_free(Snapshot* snapshot);
    [DllImport(Library)] internal static extern bool mf_sim_restore(SimHandle sim, byte* data, nuint size, Failure* failure);
}
