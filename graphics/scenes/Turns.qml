// Layers that take turns by show time, so that every display, a replay and a rendered video agree.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: loop

    readonly property int count: model.turns.length
    readonly property int turn: Math.floor(Math.max(0, Show.time - model.since) / model.seconds) % count

    entrance: 0
    strength: 1

    Repeater {
        model: loop.count

        Slot {
            id: place

            required property int index
            readonly property bool due: index === loop.turn
            // The next is built unseen, so that its picture has been read by its turn.
            readonly property bool needed: due || fade.value > 0 || index === (loop.turn + 1) % loop.count

            showing: needed ? loop.model.turns[index] ?? null : null
            z: due ? 1 : 0
            // The one that leaves stays solid at first, so that nothing shows through the two.
            opacity: Show.faded(due ? 1.5 * fade.value : 2.5 * fade.value)
            visible: opacity > 0

            Tween {
                id: fade
                to: place.due ? 1 : 0
                seconds: 0.6
                linear: true
            }
        }
    }
}
