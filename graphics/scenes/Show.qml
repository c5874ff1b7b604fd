// What every scene shares: the look, and the two clocks.
pragma Singleton
import QtQuick

QtObject {
    // Changes whenever everything must be painted again.
    property int styleVersion: 0
    // Pixels for each unit of the 1920×1080 frame.
    property real pixel: 1
    property var look: ({})
    property string currency: "{amount}"
    // Half-transparent graphics turn the colour of a chroma key, so there they cut instead of fading.
    property bool fades: true
    // A still has no frame to miss, so it paints only what shows.
    property bool paintsAhead: true
    property real time: 0
    property int videoFrame: 0
    // The path of the picture whose frames follow `videoFrame`, as a video's do.
    property string animated
    property bool moving: false
    readonly property var tweens: new Set()

    function art(request: var, version: int): string {
        return "image://art/" + version + "/" + encodeURIComponent(JSON.stringify(request));
    }

    function follow(tween: QtObject): void {
        tweens.add(tween);
        moving = true;
    }

    function step(seconds: real): void {
        for (const tween of Array.from(tweens)) {
            if (tweens.has(tween) && !tween.step(seconds))
                tweens.delete(tween);
        }
        moving = tweens.size > 0;
    }

    function clamp(share: real): real {
        return Math.max(0, Math.min(1, share));
    }

    function eased(share: real): real {
        return 1 - Math.pow(1 - clamp(share), 3);
    }

    // Overshoots a little before it comes to rest.
    function sprung(share: real): real {
        const rest = clamp(share) - 1;
        return 1 + 2.4 * rest * rest * rest + 1.4 * rest * rest;
    }

    function faded(share: real): real {
        return fades ? clamp(share) : share >= 0.5 ? 1 : 0;
    }

    function money(amount: real): string {
        const digits = String(Math.abs(Math.round(amount))).replace(/\B(?=(\d{3})+$)/g, ",");
        return (Math.round(amount) < 0 ? "−" : "") + currency.split("{amount}").join(digits);
    }

    function remaining(timer: var): real {
        return timer.since === null ? timer.left : Math.max(0, timer.left - Math.max(0, time - timer.since));
    }

    function clockFace(seconds: real): string {
        const whole = Math.max(0, Math.ceil(seconds));
        return Math.floor(whole / 60) + ":" + String(whole % 60).padStart(2, "0");
    }
}
