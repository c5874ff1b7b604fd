// One player's name and score. Both faces are painted ahead, so that a buzz has only to show the lit one.
import QtQuick

Placed {
    id: pod

    required property var entry
    readonly property bool out: entry.out
    readonly property bool lit: entry.lit
    readonly property bool hidden: entry.score === null
    // A hidden score keeps its last value, so that it does not count up from nothing when it comes back.
    property real score: entry.score ?? 0
    readonly property int unit: Math.round(Math.min(height / 10, width / 24))
    // Marks hang on the top edge, clear of the score.
    readonly property int corner: Math.round(plain.beside ? width * 0.62 : width - unit / 2)

    box: entry.box
    onEntryChanged: score = entry.score ?? score

    Tween {
        id: count
        to: pod.score
        seconds: 0.8
    }
    PodFace {
        id: plain
        entry: pod.entry
        unit: pod.unit
        lit: false
        amount: pod.lit ? pod.score : count.value
        visible: !pod.lit
    }
    PodFace {
        entry: pod.entry
        unit: pod.unit
        lit: true
        amount: pod.lit ? count.value : pod.score
        visible: pod.lit
    }
    // How far behind the first press this player's was.
    Tab {
        x: pod.corner - width
        y: -Math.min(20, height - 12)
        width: Math.max(120, 10 * pod.unit)
        height: Math.min(90, Math.max(32, Math.round(2.6 * pod.unit)))
        align: 1
        colour: "paper"
        face: "text"
        text: pod.entry.margin
    }
    Badge {
        x: pod.corner - width
        y: -Math.min(pod.unit, 14)
        width: Math.min(150, Math.max(34, Math.round(3.7 * pod.unit)))
        name: pod.entry.badge
    }
}
