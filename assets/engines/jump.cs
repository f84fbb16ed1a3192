// The jump "{name}", from Jumpnote.
//
// Call Step {hz} times a second. In a Godot CharacterBody2D, with 16 pixels to a tile:
//
//     readonly Jump jump = new Jump();
//
//     public override void _PhysicsProcess(double delta)
//     {
//         if (IsOnCeiling()) jump.Bump();
//         double rise = jump.Step(Input.IsActionPressed("jump"), IsOnFloor());
//         Velocity = new Vector2(Velocity.X, (float)(-rise * 16 / delta));
//         MoveAndSlide();
//     }
//
// In Unity, y is up: call it from FixedUpdate, with Time.fixedDeltaTime set to Dt.

using System;

public sealed class Jump
{
    // Lengths are in tiles, and times in seconds or in ticks.
    public const double Dt = 1.0 / {hz};
@sine,parabola     const double Height = {height};
@sine,parabola     const double RiseTime = {rise_time};
@impulse     const double Impulse = {impulse}; // tiles a tick
    const double ReleaseCut = {release_cut}; // the share of its strength that a rise loses each second, once let go
    const double Gravity = {gravity};
    const double MaxFallSpeed = {max_fall_speed};
    const int HangTicks = {hang}; // at the top, while jump is held
    const double HangGravity = {hang_gravity};
    const int CoyoteTicks = {coyote};
    const int BufferTicks = {buffer};
    const int AirJumps = {air_jumps};
    const double SafeHeight = {safe_height}; // a fall this near the floor lands at once

    public enum Phases { Grounded, Rising, Falling }

    public Phases Phase { get; private set; }

    bool wasHeld;
    int press = -1; // ticks since a press that is still unused, or -1
    int coyote = -1; // ticks since walking off a ledge, or -1
    int airJumps, tick, hang;
    double strength;
    double drop; // how far the last tick fell

    // How far to move up in this tick, in tiles; a fall is negative. With floorDistance, a press
    // just before landing is kept for the floor, and spends no air jump.
    public double Step(bool jumpHeld, bool onFloor, double floorDistance = double.PositiveInfinity)
    {
        coyote = Aged(coyote, CoyoteTicks);
        press = jumpHeld && !wasHeld ? 0 : Aged(press, BufferTicks);
        wasHeld = jumpHeld;
        if (onFloor && Phase != Phases.Rising)
        {
            Phase = Phases.Grounded;
            airJumps = 0;
        }
        if (press >= 0 && (Phase == Phases.Grounded || coyote >= 0))
        {
            TakeOff();
        }
        else if (press >= 0 && airJumps < AirJumps && !LandsInTime(floorDistance))
        {
            airJumps++;
            TakeOff();
        }
        if (Phase == Phases.Grounded)
        {
            if (onFloor) return 0;
            coyote = 0;
            StartFalling(0);
        }
        return Phase == Phases.Rising ? Rise(jumpHeld) : Fall(jumpHeld, floorDistance);
    }

    // The head has met a ceiling.
    public void Bump()
    {
        if (Phase == Phases.Rising) StartFalling(0);
    }

    static int Aged(int age, int most) => age >= 0 && age < most ? age + 1 : -1;

    void TakeOff()
    {
        Phase = Phases.Rising;
        press = coyote = -1;
        tick = 0;
        strength = 1;
    }

    void StartFalling(int hangTicks)
    {
        Phase = Phases.Falling;
        drop = 0;
        hang = hangTicks;
    }

    double Rise(bool jumpHeld)
    {
        if (tick > 0 && (strength < 1 || !jumpHeld)) strength = Math.Max(strength - ReleaseCut * Dt, 0);
        tick++;
@sine,parabola         double gain = HeightAt(tick) - HeightAt(tick - 1);
@sine         if (tick * Dt >= RiseTime || strength == 0) StartFalling(HangTicks);
@parabola         if (tick * Dt >= RiseTime * (1 - 1e-9) || strength == 0) StartFalling(HangTicks);
@impulse         double gain = Impulse - Gravity * Dt * Dt * tick * (tick + 1) / 2;
@impulse         if (gain < 0 || strength == 0) StartFalling(HangTicks);
        return Math.Max(gain, 0) * strength;
    }
@sine,parabola
@sine,parabola     static double HeightAt(int tick)
@sine,parabola     {
@sine,parabola         double share = Math.Min(tick * Dt / RiseTime, 1);
@sine         return Height * Math.Sin(share * Math.PI / 2);
@parabola         return Height * share * (2 - share);
@sine,parabola     }

    double Fall(bool jumpHeld, double floorDistance)
    {
        bool hangs = hang > 0 && jumpHeld;
        hang = hangs ? hang - 1 : 0;
        drop = Math.Min(drop + Gravity * Dt * Dt * (hangs ? HangGravity : 1), MaxFallSpeed * Dt);
        if (floorDistance > Math.Max(drop, SafeHeight) + 1e-6) return -drop;
        Phase = Phases.Grounded;
        airJumps = 0;
        return -floorDistance;
    }

    bool LandsInTime(double floorDistance)
    {
        int ticks = BufferTicks - press;
        double meanDrop = Math.Min(drop + Gravity * Dt * Dt * (ticks + 1) / 2, MaxFallSpeed * Dt);
        return Phase == Phases.Falling && ticks > 0 && floorDistance <= meanDrop * ticks + SafeHeight;
    }
}

// {checksum}
