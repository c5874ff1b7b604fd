// Shows that there is something to listen to, and moves while it plays.
pragma ComponentBehavior: Bound
import QtQuick

Item {
    id: waveform

    property var playback: null
    readonly property real played: playback && playback.since !== null ? Show.time - playback.since : 0
    readonly property real position: (playback?.position ?? 0) + played

    Repeater {
        model: waveform.playback ? 31 : 0

        Rectangle {
            required property int index
            readonly property real arch: Math.sin(Math.PI * (index + 1) / 32)
            readonly property real swing: Math.abs(Math.sin(index * 1.7 + waveform.position * (4 + index % 4)))

            x: Math.round(waveform.width / 2) + (index - 15) * 24 - 6
            y: Math.round((waveform.height - height) / 2)
            width: 12
            height: 12 + Math.round((Math.min(waveform.height, 300) - 24) * arch * (0.25 + 0.75 * swing))
            radius: 6
            color: Show.look.accent
        }
    }
}
