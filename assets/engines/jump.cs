// The controller "{name}", from Jumpnote.
//
// It decides how a body moves, {hz} times a second, and leaves the moving to you. In each tick:
//
//   1. Move across by what MoveAcross gives, along any slope. If a wall stops it, call HitWall.
//   2. While Phase is Grounded, move down onto a floor that is just below, so as to follow a hill.
//   3. Move up by what MoveUp gives. If a ceiling stops it, call Bump.
//
// For the jump alone, call Step in place of MoveAcross and MoveUp.
//
// Unity calls FixedUpdate 50 times a second unless it is told otherwise, which would play this at
// the wrong speed. Set Time.fixedDeltaTime as below, or Fixed Timestep in Project Settings > Time.
// This goes on an object with a Collider2D, where one unit is a tile:
//
//     using UnityEngine;
//
//     public class Player : MonoBehaviour
//     {
//         const float Skin = 0.002f;
//         readonly Jump jump = new Jump();
//         readonly RaycastHit2D[] hits = new RaycastHit2D[1];
//         Vector2 normal; // of the last thing that Room met
//
//         void Awake() { Time.fixedDeltaTime = (float)Jump.Dt; }
//
//         // How far the body could go that way, up to `most`.
//         float Room(Vector2 way, float most)
//         {
//             normal = Vector2.up;
//             Physics2D.SyncTransforms();
//             if (GetComponent<Collider2D>().Cast(way, hits, most + Skin) == 0) return most;
//             normal = hits[0].normal;
//             return Mathf.Max(hits[0].distance - Skin, 0f);
//         }
//
//         // Returns the share of the move that something was in the way of.
//         float Move(Vector2 by)
//         {
//             float room = Room(by.normalized, by.magnitude);
//             transform.Translate(by.normalized * room);
//             return room < by.magnitude ? 1f - room / by.magnitude : 0f;
//         }
//
//         // Goes along any floor that it meets, as fast along x as on the level.
//         void SlideAcross(float across, float slope)
//         {
//             for (int attempt = 0; attempt < 4 && across != 0f; attempt++)
//             {
//                 across *= Move(new Vector2(across, across * slope));
//                 if (across != 0f && normal.y < 0.64f) { jump.HitWall(); return; }
//                 slope = Slope();
//             }
//         }
//
//         float Floor() { float gap = Room(Vector2.down, 8f); return gap < Skin ? 0f : gap; }
//         float Slope() { return normal.y > 0.64f ? -normal.x / normal.y : 0f; }
//         bool IsWall(Vector2 way) { Room(way, 0.12f); return Mathf.Abs(normal.x) > 0.8f; }
//
//         void FixedUpdate()
//         {
//             int wall = IsWall(Vector2.left) ? -1 : IsWall(Vector2.right) ? 1 : 0;
//             int steering = Mathf.RoundToInt(Input.GetAxisRaw("Horizontal"));
//             bool dives = Input.GetAxisRaw("Vertical") < 0f;
//             float across = (float)jump.MoveAcross(steering, Input.GetButton("Jump"), dives, Floor(), Slope(), wall);
//             bool walks = jump.Phase == Jump.Phases.Grounded;
//             SlideAcross(across, walks ? Slope() : 0f);
//             if (walks && Floor() < 0.5f) Move(new Vector2(0f, -0.5f));
//             float up = (float)jump.MoveUp(Floor(), Slope());
//             if (Move(new Vector2(0f, up)) > 0f && normal.y < -0.5f) jump.Bump();
//         }
//     }

using System;

public sealed class Jump
{
    // Lengths are in tiles, times in seconds or in ticks, and y is up.
    public const double Dt = 1.0 / {hz};
@sine,parabola     const double Height = {jump.height};
@sine,parabola     const double RiseTime = {rise_time};
@impulse     const double Impulse = {jump.impulse}; // tiles a tick
    const double ReleaseCut = {assist.release_cut}; // the share of its strength that a rise loses each second, once let go
    const double Gravity = {gravity};
    const double MaxFallSpeed = {jump.max_fall_speed};
    const int HangTicks = {hang_ticks}; // at the top, while jump is held
    const double HangGravity = {assist.apex_gravity};
    const int CoyoteTicks = {coyote_ticks};
    const int BufferTicks = {buffer_ticks};
    const int AirJumps = {air_jumps};
    const double SafeHeight = {jump.safe_height}; // a fall this near the floor lands at once
    const double DiveSpeed = {assist.fast_fall_speed};
    const double DiveTime = {dive_time}; // to reach that speed

    const double Speed = {run.speed};
    const double Acceleration = {run.acceleration};
    const double Braking = {run.braking}; // with no key held
    const double Turning = {run.turning}; // with the opposite key held
    const double AirAcceleration = {run.air_acceleration};
    const double AirBraking = {run.air_braking};
    const double AirTurning = {run.air_turning};

    // These three are not const, so that what they turn off is no "unreachable code" to the compiler.
    static readonly double SlideSpeed = {wall.slide_speed}; // down a wall; 0 is off
    static readonly double KickSpeed = {wall.kick_speed}; // away from a wall; 0 is off
    static readonly double SlopePull = {run.slope_pull}; // the gravity by which hills give and take speed; 0 is off

    const int KickTicks = {kick_ticks}; // for which a kick cannot be steered against
    const double StandOff = {stand_off}; // from the wall just kicked, so that one wall cannot be climbed
    const double StandOffTime = {stand_off_time};

    const double Fade = {run.fade}; // how fast speed above a run dies away
    const double FadeFloor = {fade_floor};
    const double CoastBraking = {run.coast_braking};
    const double TopSpeed = {top_speed} * Speed;
    const double SlowestClimb = {slowest_climb} * Speed;
    const double UphillToll = {uphill_toll}; // a climb is slower by what the hill takes in this many seconds
    const double RampShare = {ramp_share}; // of a ramp's upward speed that a jump keeps, at a run
    const double MostRampShare = {most_ramp_share};
    const int RampTicks = {ramp_ticks}; // for which a ramp still throws the body
    const int RampJumpTicks = {ramp_jump_ticks}; // for which it still adds to a jump
    const double LaunchGravity = {jump.launch_gravity}; // on the speed that a ramp has given

    public enum Phases { Grounded, Rising, Falling, Launched }

    public Phases Phase { get; private set; }

    // The speed along x.
    public double Run { get; private set; }

    int steering;
    bool jumpHeld, downHeld;
    // Each of these four is the ticks since it happened, or -1.
    int press = -1; // a press that is still unused
    int coyote = -1; // walking off a ledge
    int wall = -1; // touching a wall
    int ramp = -1; // running up a ramp
    int airJumps, tick, hang, wallSide, kickTicks;
    int kickSide; // the side of the wall last kicked, until the body is back down to there
    double strength, wallGap, kickGap, kickHeight, rampSpeed, rampLift;
    double drop; // how far the last tick fell
    double lift; // upward speed from a ramp, which lasts until the jump's own rise ends
    double boost; // upward speed that LaunchGravity wears away

    // How far to move right in this tick. steering is -1, 0 or 1. floorDistance is 0 on the floor.
    // floorSlope is how far that floor rises in a tile to the right. nearWall is -1 or 1 for a wall
    // within 0.12 tiles on that side.
    public double MoveAcross(int steering, bool jumpHeld, bool downHeld, double floorDistance, double floorSlope = 0, int nearWall = 0)
    {
        press = jumpHeld && !this.jumpHeld ? 0 : Aged(press, BufferTicks);
        coyote = Aged(coyote, CoyoteTicks);
        wall = Aged(wall, Math.Max(CoyoteTicks, 1));
        ramp = Aged(ramp, RampJumpTicks);
        if (kickTicks >= KickTicks && kickHeight < 0) kickSide = 0;
        kickTicks++;
        this.steering = steering;
        this.jumpHeld = jumpHeld;
        this.downHeld = downHeld;
        floorSlope = Levelled(floorSlope);
        if (floorDistance <= 0 && Phase == Phases.Falling) Land(floorSlope);
        Steer(Phase == Phases.Grounded ? floorSlope : 0);
        if (press >= 0) TryToJump(floorDistance, nearWall);
        wallGap -= Run * Dt * wallSide;
        kickGap -= Run * Dt * kickSide;
        return Run * Dt;
    }

    // A wall has stopped the move across.
    public void HitWall()
    {
        if (Phase != Phases.Grounded && Run != 0) TouchWall(Math.Sign(Run));
        Run = 0;
    }

    // How far to move up in this tick; a fall is negative. The floor is the one after the move across.
    public double MoveUp(double floorDistance, double floorSlope = 0)
    {
        floorSlope = Levelled(floorSlope);
        if (Phase == Phases.Grounded)
        {
            if (floorDistance <= 0)
            {
                NoteRamp(floorSlope);
                return 0;
            }
            coyote = 0;
            if (IsOnRamp)
            {
                Phase = Phases.Launched;
                boost = rampSpeed;
                return 0;
            }
            StartFalling(0);
        }
        double height = Phase == Phases.Falling ? Fall(floorDistance, floorSlope) : Rise();
        kickHeight += height;
        return height;
    }

    // The head has met a ceiling.
    public void Bump()
    {
        if (Phase == Phases.Rising || Phase == Phases.Launched) StartFalling(0);
    }

    // How far to move up in this tick, for a game that does its own running. Give floorDistance if you
    // can: without it, a press just before landing spends an air jump, and the jump comes out too high.
    public double Step(bool jumpHeld, bool onFloor, double floorDistance = double.PositiveInfinity)
    {
        double distance = onFloor ? 0 : floorDistance;
        MoveAcross(0, jumpHeld, false, distance);
        return MoveUp(distance);
    }

    static int Aged(int age, int most) => age >= 0 && age < most ? age + 1 : -1;

    // An engine's normal is never quite upright, and level ground must not count as a hill.
    static double Levelled(double slope) => Math.Abs(slope) < 0.02 ? 0 : slope;

    static double Drag(double uphill) => SlopePull * uphill / (1 + uphill * uphill);

    static double Fading(double speed) => speed > Speed ? Fade * (speed - Speed + FadeFloor) : 0;

    bool IsCoasting => SlopePull > 0 && steering == 0 && Math.Abs(Run) > Speed;

    bool IsOnRamp => ramp >= 0 && ramp <= RampTicks;

    void Steer(double slope)
    {
        if (kickSide != 0 && kickTicks < KickTicks && steering != -kickSide) return;
        if (!KeepMomentum(slope))
        {
            double most = SteeringRate(slope) * Dt;
            Run = Math.Min(Math.Max(steering * Speed, Run - most), Run + most);
        }
        if (kickSide != 0)
        {
            double fastest = Math.Max(kickGap - StandOff, 0) / Math.Max(StandOffTime, Dt);
            Run = Math.Min(Run * kickSide, fastest) * kickSide;
        }
    }

    double SteeringRate(double slope)
    {
        bool isGrounded = Phase == Phases.Grounded;
        if (Run * steering < 0) return isGrounded ? Turning : AirTurning;
        if (steering != 0 && Math.Abs(Run) < Speed) return isGrounded ? Acceleration : AirAcceleration;
        double braking = isGrounded ? Braking : AirBraking;
        if (!IsCoasting) return braking;
        return Math.Min(braking, Math.Max(CoastBraking, Drag(slope * Math.Sign(Run)) + Fading(Math.Abs(Run))));
    }

    // Returns false if the body is not up to speed, and so has to accelerate as ever.
    bool KeepMomentum(double slope)
    {
        double speed = Run * steering;
        if (SlopePull == 0 || speed <= 0) return false;
        double drag = Drag(slope * steering);
        double cruise = Math.Max(Speed - Math.Max(drag, 0) * UphillToll, SlowestClimb);
        if (speed >= cruise) speed = Math.Max(speed - (drag + Fading(speed)) * Dt, cruise);
        else if (drag > 0) speed = Math.Min(speed + Acceleration * Dt, cruise);
        else return false;
        Run = Math.Min(speed, TopSpeed) * steering;
        return true;
    }

    void NoteRamp(double slope)
    {
        double speed = Run * slope;
        // Rolling over a ramp's corner must not count as a gentler hill.
        bool isGentler = IsOnRamp && speed < 0.9 * rampSpeed;
        if (SlopePull == 0 || speed <= 0 || isGentler) return;
        ramp = 0;
        rampSpeed = speed;
        rampLift = speed * Math.Min(RampShare * Math.Abs(Run) / Speed, MostRampShare);
    }

    void TouchWall(int side)
    {
        wall = 0;
        wallSide = side;
        wallGap = 0;
    }

    void TryToJump(double floorDistance, int nearWall)
    {
        if (Phase == Phases.Grounded || coyote >= 0)
        {
            TakeOff(0);
            return;
        }
        if (KickSpeed > 0 && nearWall != 0) TouchWall(nearWall);
        if (LandsInTime(floorDistance)) return;
        if (KickSpeed > 0 && wall >= 0 && wallSide != kickSide)
        {
            Run = -wallSide * KickSpeed;
            wall = -1;
            kickSide = wallSide;
            kickTicks = 0;
            kickGap = wallGap;
            kickHeight = 0;
            TakeOff(boost + lift);
        }
        else if (airJumps < AirJumps)
        {
            airJumps++;
            TakeOff(boost + lift);
        }
    }

    // Whether the body will be on the floor while the press still waits. Then that is the jump meant.
    bool LandsInTime(double floorDistance)
    {
        int ticks = BufferTicks - press;
        double meanDrop = Math.Min(drop + Gravity * Dt * Dt * (ticks + 1) / 2, Math.Max(MaxFallSpeed * Dt, drop));
        return Phase == Phases.Falling && ticks > 0 && floorDistance <= meanDrop * ticks + SafeHeight;
    }

    void TakeOff(double keptSpeed)
    {
        Phase = Phases.Rising;
        boost = keptSpeed;
        lift = ramp >= 0 ? rampLift : 0;
        press = coyote = ramp = -1;
        tick = 0;
        strength = 1;
    }

    double Rise()
    {
        double slowed = Math.Max(boost - LaunchGravity * Dt, 0);
        double height = ((boost + slowed) / 2 + lift) * Dt;
        boost = slowed;
        if (Phase == Phases.Rising) height += FollowCurve();
        if (Phase == Phases.Launched && boost == 0) StartFalling(HangTicks);
        return height;
    }

    double FollowCurve()
    {
        if (tick > 0 && (strength < 1 || !jumpHeld)) strength = Math.Max(strength - ReleaseCut * Dt, 0);
        tick++;
@sine,parabola         double gain = HeightAt(tick) - HeightAt(tick - 1);
@sine         if (tick * Dt >= RiseTime || strength == 0)
@parabola         if (tick * Dt >= RiseTime * (1 - 1e-9) || strength == 0)
@impulse         double gain = Impulse - Gravity * Dt * Dt * tick * (tick + 1) / 2;
@impulse         if (gain < 0 || strength == 0)
        {
            Phase = Phases.Launched;
            boost += lift;
            lift = 0;
        }
        return Math.Max(gain, 0) * strength;
    }
@sine,parabola
@sine,parabola     static double HeightAt(int tick)
@sine,parabola     {
@sine,parabola         double share = Math.Min(tick * Dt / RiseTime, 1);
@sine         return Height * Math.Sin(share * Math.PI / 2);
@parabola         return Height * share * (2 - share);
@sine,parabola     }

    void StartFalling(int hangTicks)
    {
        Phase = Phases.Falling;
        drop = lift = boost = 0;
        hang = hangTicks;
    }

    double Fall(double floorDistance, double floorSlope)
    {
        bool hangs = hang > 0 && jumpHeld;
        hang = hangs ? hang - 1 : 0;
        double pulled = drop + Gravity * Dt * Dt * (hangs ? HangGravity : 1);
        drop = Math.Min(pulled, MaxFallSpeed * Dt);
        if (downHeld) drop = Math.Max(drop, Math.Min(pulled + DiveSpeed * Dt * Dt / DiveTime, DiveSpeed * Dt));
        else if (SlideSpeed > 0 && wall == 0 && wallSide == steering) drop = Math.Min(drop, SlideSpeed * Dt);
        if (floorDistance > Math.Max(drop, SafeHeight) + 1e-6) return -drop;
        Land(floorSlope);
        return -floorDistance;
    }

    void Land(double slope)
    {
        // With momentum, a downhill turns part of the fall into speed.
        int heading = IsCoasting ? Math.Sign(Run) : steering;
        double downhill = -slope * heading;
        if (SlopePull > 0 && downhill > 0 && Run * heading >= 0)
        {
            double along = (Math.Abs(Run) + drop / Dt * downhill) / (1 + downhill * downhill);
            Run = Math.Min(Math.Max(along, Math.Abs(Run)), TopSpeed) * heading;
        }
        Phase = Phases.Grounded;
        airJumps = kickSide = 0;
        coyote = wall = ramp = -1;
    }
}

// {checksum}
