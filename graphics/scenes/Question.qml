// What is on a card: its text, its choices and its media.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: question

    readonly property var media: model.media

    entrance: 0.45
    exit: 0.08
    strength: phase(0.06, 0.25)

    Placed {
        box: question.model.room

        Words {
            anchors.fill: parent
            size: question.model.size
            face: "text"
            text: question.model.text
            whole: true
            emphasis: "raised"
            filtered: question.age > 0.4
        }
    }
    Placed {
        box: question.media?.box ?? question.model.room

        Photo {
            anchors.fill: parent
            mounted: true
            path: question.media && question.media.kind !== "audio" ? question.media.path : ""
            frame: question.media?.kind === "video" && !question.leaving ? Show.videoFrame : 0
        }
        Waveform {
            anchors.fill: parent
            playback: question.media?.kind === "audio" ? question.media.playback : null
        }
    }
    Repeater {
        model: question.model.choices.length

        Placed {
            id: choice

            required property int index
            readonly property var entry: question.model.choices[index]

            box: entry.box

            Plate {
                kind: choice.entry.chosen ? "lit" : "pod"
                variant: choice.index
            }
            Words {
                x: choice.entry.mirrored ? parent.width - width - 12 : 12
                y: 12
                width: 58
                height: parent.height - 20
                size: 54
                text: choice.entry.letter
                colour: choice.entry.chosen ? "ink" : "on-tile"
            }
            Words {
                x: choice.entry.mirrored ? 18 : 82
                y: 12
                width: parent.width - 100
                height: parent.height - 20
                size: 48
                face: "text"
                align: choice.entry.mirrored ? 1 : 0
                whole: true
                text: choice.entry.text
                colour: choice.entry.chosen ? "ink" : "on-pod"
            }
        }
    }
}
