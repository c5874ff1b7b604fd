// Those who help a player, such as a class: each one's portrait, name, and state in words.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: helpers

    entrance: 0.9

    Repeater {
        model: helpers.model.cards.length

        Placed {
            id: card

            required property int index
            readonly property var entry: helpers.model.cards[index]
            readonly property string colour: entry.state === "active" ? "ink" : entry.state === "spent" ? "text" : "on-pod"

            objectName: "helper"
            box: entry.box
            opacity: Show.faded(helpers.phase(0.03 * index, 0.4))

            Plate {
                kind: card.entry.state === "active" ? "lit" : card.entry.state === "spent" ? "stake" : "pod"
                colour: card.entry.colour
                variant: card.index
            }
            Portrait {
                x: card.entry.picture.x
                y: card.entry.picture.y
                width: card.entry.picture.width
                portrait: card.entry.portrait
                opacity: card.entry.state === "spent" ? 0.55 : 1
            }
            Placed {
                box: card.entry.title

                Words {
                    anchors.fill: parent
                    size: Math.max(28, Math.round(height * 0.86))
                    align: card.entry.align
                    text: card.entry.name
                    colour: card.colour
                }
            }
            Placed {
                box: card.entry.caption

                Words {
                    anchors.fill: parent
                    size: Math.max(24, Math.round(card.height * 0.11))
                    align: card.entry.align
                    whole: true
                    face: "text"
                    text: card.entry.label
                    colour: card.colour
                }
            }
        }
    }
}
