export { Document, onSetAside, StoreError, type Format } from './document'
export { dataFolder, makePrivateFolder } from './folders'
export { writeAtomically } from './write-atomically'
