export default function Console(_: { me: unknown }) {
  return null;
}
