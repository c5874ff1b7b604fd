// One player's name and score. Both faces are painted ahead, so that a buzz has only to show the lit one.
import QtQuick

Placed {
    id: pod

    required property var entry
    readonly property bool lit: entry.lit
    // A hidden score keeps its last value, so that it does not count up from nothing when it comes back.
    property real score: entry.score ?? 0
    // A wide pod has its portrait beside the name and the score, and a narrow one beside the name alone.
    readonly property bool wide: width >= 350
    readonly property int margin: Math.max(9, Math.round(height * (wide ? 0.085 : 0.07)))
    readonly property int lead: entry.portrait && wide ? margin + picture.width : 0
    readonly property int unit: Math.round(Math.min(height / 10, (width - lead) / 24))

    objectName: "pod"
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
        badgeWidth: badge.width
        noteWidth: note.breadth
        lead: pod.lead
        indent: pod.entry.portrait && !pod.wide ? picture.x + picture.width : 0
        lit: false
        amount: pod.lit ? pod.score : count.value
        visible: !pod.lit
    }
    PodFace {
        entry: pod.entry
        unit: pod.unit
        badgeWidth: badge.width
        noteWidth: note.breadth
        lead: pod.lead
        indent: plain.indent
        lit: true
        amount: pod.lit ? count.value : pod.score
        visible: pod.lit
    }
    Portrait {
        id: picture
        x: pod.margin
        y: pod.wide ? Math.round((pod.height - height) / 2) + 2 : pod.margin + 1
        width: pod.wide ? Math.min(pod.height - 2 * pod.margin - 4, Math.round(pod.width * 0.29)) : plain.split - y
        portrait: pod.entry.portrait
        opacity: pod.entry.out ? 0.45 : 1
    }
    // Why this player's press did not win. The score moves aside for it.
    Tab {
        id: note
        x: pod.width - width - pod.unit
        y: Math.round((plain.split + pod.height - height) / 2)
        width: Math.round((pod.width - pod.lead) * 0.52)
        height: Math.min(150, Math.max(32, Math.round(2.8 * pod.unit)))
        align: 1
        colour: "paper"
        text: pod.entry.note
    }
    Badge {
        id: badge
        x: pod.width - width
        y: -Math.min(pod.unit, 8)
        width: Math.min(150, Math.max(34, Math.round(3.4 * pod.unit)))
        name: pod.entry.badge
    }
}
