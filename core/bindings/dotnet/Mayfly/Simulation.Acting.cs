// A game's inputs. Those that take a shape say whether it was still there.

using System.Numerics;
using static Mayfly.Native;

namespace Mayfly;

public sealed unsafe partial class Simulation
{
    private const int NameRoom = 256;

    /// <summary>Spawns a second from the main zone.</summary>
    public double CreationRate
    {
        get => mf_sim_get_creation_rate(Handle);
        set => mf_sim_set_creation_rate(Changing, value);
    }

    /// <summary>Random destructions a second.</summary>
    public double DestructionRate
    {
        get => mf_sim_get_destruction_rate(Handle);
        set => mf_sim_set_destruction_rate(Changing, value);
    }

    /// <summary>Makes one spawn, from the main zone unless told, and returns its focal shape if it fits.</summary>
    public ShapeId Spawn(int? zone = null) => (ShapeId)mf_sim_spawn(Changing, zone is int node ? Level.CheckZone(node) : NoNode);

    public bool Kill(ShapeId id) => mf_sim_kill(Changing, (ulong)id);
    public bool StartDying(ShapeId id, double seconds) => mf_sim_start_dying(Changing, (ulong)id, seconds);
    public ShapeId DestroyRandom() => (ShapeId)mf_sim_destroy_random(Changing);
    public bool SetTag(ShapeId id, ulong tag) => mf_sim_set_tag(Changing, (ulong)id, tag);
    public void SetRate(int zone, double rate) => mf_sim_set_rate(Changing, Level.CheckZone(zone), rate);
    public void SetEnabled(int node, bool enabled) => mf_sim_set_enabled(Changing, Level.CheckNode(node), enabled);

    /// <summary>Uses a node at the next tick.</summary>
    public void Use(int node) => mf_sim_use(Changing, Level.CheckNode(node));

    /// <summary>While a node is vetoed, the condition of its use fails.</summary>
    public void Veto(int node, bool vetoed) => mf_sim_veto(Changing, Level.CheckNode(node), vetoed);

    /// <summary>Makes triggers wait, whenever one of these parts starts on a node, until its event's hold is released.</summary>
    public void Hold(int node, HeldParts parts) => mf_sim_hold(Changing, Level.CheckNode(node), parts);

    public bool Release(ulong hold) => mf_sim_release(Changing, hold);

    /// <summary>Uses, at the next tick, the nodes that listen for an event.</summary>
    public void Emit(string name)
    {
        fixed (byte* text = Utf8(name, stackalloc byte[NameRoom]))
            mf_sim_emit(Changing, text);
    }

    public bool GetFlag(string name)
    {
        fixed (byte* text = Utf8(name, stackalloc byte[NameRoom]))
            return mf_sim_get_flag(Handle, text);
    }

    public void SetFlag(string name, bool value)
    {
        fixed (byte* text = Utf8(name, stackalloc byte[NameRoom]))
            mf_sim_set_flag(Changing, text, value);
    }

    /// <summary>Shifts one shape from where its motion puts it, until set again.</summary>
    public bool SetOffset(ShapeId id, Vector3 offset)
    {
        CheckFinite(offset);
        return mf_sim_set_offset(Changing, (ulong)id, &offset);
    }

    /// <summary>Sets each part that is given, in the parent's frame. Angles are degrees.</summary>
    public void MoveNode(int node, Vector3? position = null, Vector3? rotation = null, Vector3? scale = null)
    {
        double* room = stackalloc double[9];
        mf_sim_move_node(Changing, Level.CheckNode(node), Widen(position, room), Widen(rotation, room + 3), Widen(scale, room + 6));
    }

    private static void CheckFinite(Vector3 vector)
    {
        if (!float.IsFinite(vector.X) || !float.IsFinite(vector.Y) || !float.IsFinite(vector.Z))
            throw new ArgumentOutOfRangeException(nameof(vector), "A coordinate is not finite.");
    }

    private static double* Widen(Vector3? given, double* room)
    {
        if (given is not Vector3 vector)
            return null;
        CheckFinite(vector);
        (room[0], room[1], room[2]) = (vector.X, vector.Y, vector.Z);
        return room;
    }
}
