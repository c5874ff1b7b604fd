// A scene that plays out from the show time `model.since`, so that a display which starts late agrees with the rest.
import QtQuick

Scene {
    readonly property real elapsed: Math.min(entrance, Math.max(age, Show.time - (model.since ?? Show.time)))

    function after(start: real, seconds: real): real {
        return Show.eased((elapsed - start) / seconds);
    }

    strength: 1
}
