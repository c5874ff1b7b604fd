// It falls once and is gone, so that the display comes to rest.
pragma ComponentBehavior: Bound
import QtQuick

Item {
    id: confetti

    property int pieces
    property real age

    // The same for every run, so that a rendered video matches what aired.
    function chance(piece: int, quality: int): real {
        return Math.abs(Math.sin(piece * 12.9898 + quality * 78.233) * 43758.5453) % 1;
    }

    Repeater {
        model: confetti.pieces

        Rectangle {
            required property int index
            readonly property real lane: confetti.chance(index, 1)
            readonly property real pace: confetti.chance(index, 2)
            readonly property real fall: (confetti.age - 3.4 * index / confetti.pieces) / (2.2 + 1.3 * pace)

            x: Math.round(40 + lane * (confetti.width - 100) + 36 * Math.sin(fall * 7 + index))
            y: Math.round(fall * (confetti.height - 30))
            width: 12 + Math.round(10 * pace)
            height: 3 + Math.round(22 * Math.abs(Math.sin(fall * 16 + index)))
            color: [Show.look.accent, Show.look.text, Show.look.accent, Show.look.glow, Show.look.wrong][index % 5]
            visible: fall > 0 && fall < 1
            opacity: Show.clamp(6 * Math.min(fall, 1 - fall))
        }
    }
}
