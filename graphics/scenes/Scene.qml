// One layer's content. It enters once, follows its model, and is destroyed when it has left.
import QtQuick

Placed {
    id: scene

    required property var model
    property real entrance: 0.4
    property real exit: 0.16
    property bool leaving: false
    // Seconds since it entered, up to `entrance`.
    readonly property real age: ageing.value
    // From 0 to 1 as it leaves.
    readonly property real gone: going.value
    // How much of it shows as it enters.
    property real strength: phase(0, 0.25)

    function progress(start: real, seconds: real): real {
        return Show.clamp((age - start) / seconds);
    }

    function phase(start: real, seconds: real): real {
        return Show.eased((age - start) / seconds);
    }

    opacity: Show.faded(strength * (1 - gone))
    visible: opacity > 0

    Tween {
        id: ageing
        from: 0
        to: scene.entrance
        seconds: scene.entrance
        linear: true
    }
    Tween {
        id: going
        to: scene.leaving ? 1 : 0
        seconds: scene.exit
        linear: true
        onArrived: scene.destroy()
    }
}
